#define_import_path glassbox::bevy_material

// The one shader that calls Bevy's: `StandardMaterial`, its textures and its lighting.

#import bevy_pbr::{
    decal::clustered::apply_decals,
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::view,
    meshlet_visibility_buffer_resolve::VertexOutput,
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
    pbr_types::PbrInput,
}
#import glassbox::{
    draws::{Draw, RECEIVES_SHADOWS, UNLIT, has},
    interpolate::Surface,
    terms::Terms,
    view::view as our_view,
}

// `view.texture_filter`
const SAMPLER: u32 = 0u;
const NEAREST: u32 = 2u;

// The uv that the material's transform takes to the centre of the nearest texel.
fn at_texel_center(uv: vec2<f32>, draw: Draw) -> vec2<f32> {
    let texels = (draw.uv_scale * uv + draw.uv_offset) * draw.texture_size;
    let nudge = (0.5 - fract(texels)) / draw.texture_size;
    let m = draw.uv_scale;
    let undone = mat2x2(m[1].y, -m[0].y, -m[1].x, m[0].x) * nudge / determinant(m);
    return select(uv, uv + undone, (draw.texture_size.x > 0.0) & (determinant(m) != 0.0));
}

fn sample_material(surface: Surface, draw: Draw) -> PbrInput {
    var uv = surface.uv;
    // Given gradients, Bevy applies neither the material's UV transform nor the mip bias to them.
    var uv_steps = draw.uv_scale * surface.uv_steps * exp2(view.mip_bias);
#ifdef SHADE_SWITCHES
    uv = select(uv, at_texel_center(uv, draw), our_view.texture_filter == NEAREST);
    uv_steps *= select(1e-6, 1.0, our_view.texture_filter == SAMPLER);
#endif
    let vertex = VertexOutput(
        surface.position,
        vec4(surface.world_position, 1.0),
        surface.normal,
        uv,
        uv_steps[0],
        uv_steps[1],
        surface.tangent,
        surface.color,
        select(0u, MESH_FLAGS_SHADOW_RECEIVER_BIT, has(draw, RECEIVES_SHADOWS)),
        draw.material_slot,
    );
    return pbr_input_from_standard_material(vertex, surface.is_front);
}

fn is_masked_out(surface: Surface, draw: Draw) -> bool {
    let sampled = sample_material(surface, draw).material;
    return sampled.base_color.a < sampled.alpha_cutoff;
}

fn mapped_normal(surface: Surface, draw: Draw) -> vec3<f32> {
    return select(sample_material(surface, draw).N, surface.normal, has(draw, UNLIT));
}

fn lit_by_bevy(surface: Surface, draw: Draw) -> Terms {
    var input = sample_material(surface, draw);
    // What a mask lets through is opaque.
    input.material.base_color.a = 1.0;
    apply_decals(&input);
    var terms: Terms;
    terms.base = input.material.base_color.rgb;
    terms.normal = input.N;
    terms.emissive = terms.base;
    var color = input.material.base_color;
    if !has(draw, UNLIT) {
#ifdef SPLITS_TERMS
        // Bevy gives only the sum. Lighting the surface again with less and less tells the parts.
        var sums: array<vec3<f32>, 4>;
        var reduced = input;
        for (var step = 0; step < 4; step++) {
            sums[step] = apply_pbr_lighting(reduced).rgb;
            reduced.material.emissive = vec4(0.0);
            reduced.diffuse_occlusion *= f32(step < 1);
            reduced.specular_occlusion *= f32(step < 1);
            reduced.material.specular_transmission = f32(step >= 2);
        }
        terms.emissive = sums[0] - sums[1];
        terms.ambient = sums[1] - sums[2];
        terms.diffuse = sums[2] - sums[3];
        terms.specular = sums[3];
        color = vec4(sums[0], 1.0);
#else
        color = apply_pbr_lighting(input);
#endif
    }
    terms.color = main_pass_post_lighting_processing(input, color).rgb;
    return terms;
}
