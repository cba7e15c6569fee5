#define_import_path bevy_pbr::meshlet_visibility_buffer_resolve

// What Bevy's material functions take when they are to sample with explicit gradients.
// `bridge/vertex_output.rs` puts this in the place of an empty module of Bevy's.
struct VertexOutput {
    position: vec4<f32>,
    world_position: vec4<f32>,
    world_normal: vec3<f32>,
    uv: vec2<f32>,
    ddx_uv: vec2<f32>,
    ddy_uv: vec2<f32>,
    world_tangent: vec4<f32>,
    color: vec4<f32>,
    mesh_flags: u32,
    material_bind_group_slot: u32,
}
