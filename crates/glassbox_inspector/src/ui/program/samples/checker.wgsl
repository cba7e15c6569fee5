// z: how many squares.
// w: how fast they slide.
fn fragment(in: Fragment, inputs: Inputs) -> vec3f {
  let p = inputs.parameters;
  let across = 8.0 * exp2(2.0 * p.z);
  let cell = floor(across * in.uv
    + p.w * inputs.time);
  let odd = 2.0
    * fract(0.5 * (cell.x + cell.y));
  return in.color
    * mix(1.0, 0.2, odd);
}
