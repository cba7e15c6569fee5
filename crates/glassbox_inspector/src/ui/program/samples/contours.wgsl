// z: lines to a unit of height.
fn fragment(in: Fragment, inputs: Inputs) -> vec3f {
  let p = inputs.parameters;
  let lines = 5.0 * exp2(2.0 * p.z);
  let level = lines * in.position.y
    - 0.5 * inputs.time;
  let on_line = fract(level) < 0.12;
  return select(in.color,
    0.2 * in.color, on_line);
}
