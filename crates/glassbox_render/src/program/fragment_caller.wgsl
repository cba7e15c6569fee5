// What the pipeline calls. Only built-in types cross between a program's module and ours.
fn run_fragment(
    color: vec3f, base_color: vec3f, position: vec3f, normal: vec3f, to_eye: vec3f, to_light: vec3f,
    uv: vec2f, barycentric: vec3f, pixel: vec2f, distance: f32, is_front: bool, time: f32, parameters: vec4f,
) -> vec3f {
    return fragment(
        Fragment(color, base_color, position, normal, to_eye, to_light, uv, barycentric, pixel, distance, is_front),
        Inputs(time, parameters),
    );
}

// A vertex shader may do the least, so what is valid here is valid in every stage.
@vertex
fn glassbox_check() -> @builtin(position) vec4f {
    let v = vec3f();
    return vec4f(run_fragment(v, v, v, v, v, v, vec2f(), v, vec2f(), 0.0, true, 0.0, vec4f()), 1.0);
}
