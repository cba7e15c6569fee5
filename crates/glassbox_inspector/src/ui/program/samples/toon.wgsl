// z: the number of bands.
fn fragment(in: Fragment, inputs: Inputs) -> vec3f {
  let p = inputs.parameters;
  let bands =
    max(round(3.0 + 2.0 * p.z), 1.0);
  let light =
    dot(in.normal, in.to_light);
  let banded =
    ceil(light * bands) / bands;
  return in.base_color
    * clamp(banded, 0.1, 1.0);
}
