// Rings that spread from the origin and die away.
// Parameters: x is their height, y their closeness and z their speed.

fn height(at: vec2f, inputs: Inputs) -> f32 {
    let r = length(at);
    let phase = 10.0 * (inputs.parameters.y * r - inputs.parameters.z * inputs.time);
    return inputs.parameters.x * cos(phase) / (1.0 + 0.5 * r * r);
}

fn vertex(in: Vertex, inputs: Inputs) -> Vertex {
    var out = in;
    let at = in.position.xz;
    let y = height(at, inputs);
    out.position.y += y;

    // Without a new normal, the waves would be lit as if they were flat.
    let nudge = 0.01;
    let rise_x = height(at + vec2f(nudge, 0.0), inputs) - y;
    let rise_z = height(at + vec2f(0.0, nudge), inputs) - y;
    out.normal = normalize(vec3f(-rise_x, nudge, -rise_z));
    return out;
}
