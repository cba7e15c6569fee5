// x: height. y: waves to a unit.
fn vertex(in: Vertex, inputs: Inputs) -> Vertex {
  let p = inputs.parameters;
  let height = 0.1 * (1.0 + p.x);
  let k = 5.0 * (1.0 + p.y);
  let phase = k * in.position.x
    + 3.0 * inputs.time;
  var out = in;
  out.position.y +=
    height * sin(phase);

  // The normal leans with the
  // slope, or the light lies.
  let slope = height * k * cos(phase);
  var n = in.normal;
  n.x -= slope * n.y;
  out.normal = n / max(length(n), 1e-6);
  return out;
}
