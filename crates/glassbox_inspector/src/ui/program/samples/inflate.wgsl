// x: how far. y: depth of breath.
// A cube comes apart: each face
// has vertices of its own.
fn vertex(in: Vertex, inputs: Inputs) -> Vertex {
  let p = inputs.parameters;
  let breath = (1.0 + p.y)
    * sin(2.0 * inputs.time);
  let far = 0.05 + 0.3 * p.x
    + 0.05 * breath;
  var out = in;
  out.position += far * in.normal;
  return out;
}
