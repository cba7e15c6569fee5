// The root of a negative is NaN.
// Mend it with max(light, 0.0).
fn fragment(in: Fragment, inputs: Inputs) -> vec3f {
  let light =
    dot(in.normal, in.to_light);
  return in.base_color
    * sqrt(light);
}
