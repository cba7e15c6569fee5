// x: radians to a unit of height.
fn vertex(in: Vertex, inputs: Inputs) -> Vertex {
  let rate = sin(inputs.time)
    + 2.0 * inputs.parameters.x;
  let p = in.position;
  var out = in;
  out.position = turn(p, rate * p.y);

  // A twist shears as it turns,
  // which tilts the normal.
  var n = in.normal;
  n.y -= rate * (p.z * n.x - p.x * n.z);
  n = turn(n, rate * p.y);
  out.normal = n / max(length(n), 1e-6);
  return out;
}

// About the y axis.
fn turn(v: vec3f, angle: f32) -> vec3f {
  let c = cos(angle);
  let s = sin(angle);
  return vec3f(
    c * v.x + s * v.z,
    v.y,
    c * v.z - s * v.x,
  );
}
