#define_import_path glassbox::full_screen

// Corner 0, 1 or 2 of one triangle that covers the viewport.
fn covering_corner(index: u32) -> vec4<f32> {
    return vec4(vec2<f32>(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return covering_corner(index);
}
