struct Inputs {
    time: f32,          // seconds, from Bevy's `Time`; starts again every hour
    parameters: vec4f,  // `Programs::parameters`
}

// In the mesh's own space.
struct Vertex {
    position: vec3f,
    normal: vec3f,      // of unit length, or zero if the mesh has none
    uv: vec2f,
    color: vec4f,       // linear; white if the mesh has none
}

// Colours are linear, and directions are unit vectors in the world.
struct Fragment {
    color: vec3f,       // as the lighting model left it
    base_color: vec3f,  // before any light
    position: vec3f,    // in the world
    normal: vec3f,
    to_eye: vec3f,
    to_light: vec3f,    // the strongest light here
    uv: vec2f,
    barycentric: vec3f,
    pixel: vec2f,       // its centre, from the viewport's top left
    distance: f32,      // from the eye
    is_front: bool,
}
