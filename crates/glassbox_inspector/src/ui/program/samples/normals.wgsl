// x, y, z from -1..1 to 0..1.
fn fragment(in: Fragment, inputs: Inputs) -> vec3f {
  return 0.5 + 0.5 * in.normal;
}
