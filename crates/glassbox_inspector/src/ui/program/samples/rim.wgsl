// z: how thin. w: how bright.
fn fragment(in: Fragment, inputs: Inputs) -> vec3f {
  let p = inputs.parameters;
  // 0 face on, 1 at the outline.
  let edge = 1.0
    - abs(dot(in.normal, in.to_eye));
  let rim = pow(max(edge, 1e-6),
    3.0 + 2.0 * p.z);
  let blue = vec3f(0.3, 0.6, 1.0);
  return in.color
    + (1.0 + p.w) * rim * blue;
}
