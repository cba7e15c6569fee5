// x: the size of the grid.
fn vertex(in: Vertex, inputs: Inputs) -> Vertex {
  let p = inputs.parameters;
  let cell = 0.1 * exp2(2.0 * p.x);
  var out = in;
  out.position =
    cell * round(in.position / cell);
  return out;
}
