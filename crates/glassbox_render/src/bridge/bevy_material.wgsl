#define_import_path glassbox::bevy_material

// The one shader that calls Bevy's: `StandardMaterial`, its textures and its lighting.

#import bevy_pbr::{
    decal::clustered::apply_decals,
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::view,
    meshlet_visibility_buffer_resolve::VertexOutput,
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{alpha_discard, apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_UNLIT_BIT},
}
#import glassbox::{assembly::{Draw, RECEIVES_SHADOWS}, interpolate::Surface}

fn sample_material(surface: Surface, draw: Draw) -> PbrInput {
    // Given gradients, Bevy applies neither the material's UV transform nor the mip bias to them.
    let uv_steps = draw.uv_scale * surface.uv_steps * exp2(view.mip_bias);
    let vertex = VertexOutput(
        surface.position,
        vec4(surface.world_position, 1.0),
        surface.normal,
        surface.uv,
        uv_steps[0],
        uv_steps[1],
        surface.tangent,
        surface.color,
        select(0u, MESH_FLAGS_SHADOW_RECEIVER_BIT, (draw.flags & RECEIVES_SHADOWS) != 0u),
        draw.material_slot,
    );
    return pbr_input_from_standard_material(vertex, surface.is_front);
}

fn textured_base_color(surface: Surface, draw: Draw) -> vec3<f32> {
    return sample_material(surface, draw).material.base_color.rgb;
}

fn lit_by_bevy(surface: Surface, draw: Draw) -> vec4<f32> {
    var input = sample_material(surface, draw);
    input.material.base_color = alpha_discard(input.material, input.material.base_color);
    apply_decals(&input);
    var color = input.material.base_color;
    if (input.material.flags & STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        color = apply_pbr_lighting(input);
    }
    return main_pass_post_lighting_processing(input, color);
}
