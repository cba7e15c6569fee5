// What the pipeline calls. Only built-in types cross between a program's module and ours.
fn run_vertex(position: vec3f, normal: vec3f, uv: vec2f, color: vec4f, time: f32, parameters: vec4f) -> mat4x4f {
    let out: Vertex = vertex(Vertex(position, normal, uv, color), Inputs(time, parameters));
    return mat4x4f(vec4f(out.position, 0.0), vec4f(out.normal, 0.0), vec4f(out.uv, 0.0, 0.0), out.color);
}

// A vertex shader may do the least, so what is valid here is valid in every stage.
@vertex
fn glassbox_check() -> @builtin(position) vec4f {
    return run_vertex(vec3f(), vec3f(), vec2f(), vec4f(), 0.0, vec4f())[0];
}
