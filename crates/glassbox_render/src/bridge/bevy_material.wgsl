#define_import_path glassbox::bevy_material

// The one shader that calls Bevy's: `StandardMaterial`, its textures and its lighting.

#import bevy_pbr::{
    ambient::ambient_light,
    decal::clustered::apply_decals,
    lighting::{F_AB, LAYER_BASE, LightingInput, directional_light, perceptualRoughnessToRoughness},
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::{lights, view},
    mesh_view_types::DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT,
    meshlet_visibility_buffer_resolve::VertexOutput,
    parallax_mapping::parallaxed_uv,
    pbr_bindings,
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{
        apply_normal_mapping, apply_pbr_lighting, calculate_F0_dielectric, calculate_tbn_mikktspace,
        calculate_view, main_pass_post_lighting_processing,
    },
    pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_DOUBLE_SIDED_BIT, StandardMaterial},
    shadows::fetch_directional_shadow,
}
#import bevy_render::bindless::{bindless_samplers_filtering, bindless_textures_2d}
#import glassbox::{
    draws::{Draw, RECEIVES_SHADOWS, UNLIT, has},
    interpolate::Surface,
    terms::Terms,
    view::view as our_view,
}

// `view.texture_filter`
const SAMPLER: u32 = 0u;
const NEAREST: u32 = 2u;

fn material_of(draw: Draw) -> StandardMaterial {
#ifdef BINDLESS
    return pbr_bindings::material_array[pbr_bindings::material_indices[draw.material_slot].material];
#else
    return pbr_bindings::material;
#endif
}

// The uv that the material's transform takes to the centre of the nearest texel.
fn at_texel_center(uv: vec2<f32>, draw: Draw) -> vec2<f32> {
    let texels = (draw.uv_scale * uv + draw.uv_offset) * draw.texture_size;
    let nudge = (0.5 - fract(texels)) / draw.texture_size;
    let m = draw.uv_scale;
    let undone = mat2x2(m[1].y, -m[0].y, -m[1].x, m[0].x) * nudge / determinant(m);
    return select(uv, uv + undone, (draw.texture_size.x > 0.0) & (determinant(m) != 0.0));
}

// Given gradients, Bevy applies neither the mip bias to them nor the material's UV transform.
fn step_scale() -> f32 {
    var scale = exp2(view.mip_bias);
#ifdef SHADE_SWITCHES
    scale *= select(1e-6, 1.0, our_view.texture_filter == SAMPLER);
#endif
    return scale;
}

fn vertex_output(surface: Surface, draw: Draw) -> VertexOutput {
    var uv = surface.uv;
#ifdef SHADE_SWITCHES
    uv = select(uv, at_texel_center(uv, draw), our_view.texture_filter == NEAREST);
#endif
    let uv_steps = draw.uv_scale * surface.uv_steps * step_scale();
    return VertexOutput(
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
}

#ifdef MIPPED_PARALLAX
// Where the depth map moves the uv of the point of the triangle that has these weights.
fn displaced_uv(surface: Surface, draw: Draw, weights: vec3<f32>) -> vec2<f32> {
    let properties = material_of(draw);
    let to_eye = calculate_view(vec4(surface.corner_positions * weights, 1.0), view.clip_from_view[3].w == 1.0);
    let frame = calculate_tbn_mikktspace(surface.corner_normals * weights, surface.corner_tangents * weights);
    return parallaxed_uv(
        properties.parallax_depth_scale, properties.max_parallax_layer_count, properties.max_relief_mapping_search_steps,
        draw.uv_scale * (surface.corner_uvs * weights) + draw.uv_offset, -(to_eye * frame), draw.material_slot,
    );
}
#endif

fn sample_material(surface: Surface, draw: Draw) -> PbrInput {
    var vertex = vertex_output(surface, draw);
#ifdef MIPPED_PARALLAX
    // Mip levels go by how the uvs change after the depth map has moved them.
    let at_block = displaced_uv(surface, draw, surface.block_mixing[0]);
    vertex.ddx_uv = (displaced_uv(surface, draw, surface.block_mixing[1]) - at_block) * step_scale();
    vertex.ddy_uv = (displaced_uv(surface, draw, surface.block_mixing[2]) - at_block) * step_scale();
#endif
    return pbr_input_from_standard_material(vertex, surface.is_front);
}

// All that a mask or a simple lighting model needs of the material, for a fraction of the work.
fn base_color_of(surface: Surface, draw: Draw) -> vec4<f32> {
    var color = draw.base_color * surface.color;
#ifdef VERTEX_UVS
    if draw.texture_size.x > 0.0 {
        let vertex = vertex_output(surface, draw);
        color *= textureSampleGrad(
#ifdef BINDLESS
            bindless_textures_2d[pbr_bindings::material_indices[draw.material_slot].base_color_texture],
            bindless_samplers_filtering[pbr_bindings::material_indices[draw.material_slot].base_color_sampler],
#else
            pbr_bindings::base_color_texture,
            pbr_bindings::base_color_sampler,
#endif
            draw.uv_scale * vertex.uv + draw.uv_offset,
            vertex.ddx_uv,
            vertex.ddy_uv,
        );
    }
#endif
    return color;
}

fn is_masked_out(surface: Surface, draw: Draw) -> bool {
#ifdef PARALLAX
    let alpha = sample_material(surface, draw).material.base_color.a;
#else
    let alpha = base_color_of(surface, draw).a;
#endif
    return alpha < material_of(draw).alpha_cutoff;
}

// The normal in Bevy's prepass, which reads the normal map without parallax.
fn mapped_normal(surface: Surface, draw: Draw) -> vec3<f32> {
    let vertex = vertex_output(surface, draw);
    let input = pbr_input_from_standard_material(vertex, surface.is_front);
    var normal = normalize(input.world_normal);
#ifdef VERTEX_UVS
#ifdef VERTEX_TANGENTS
#ifdef STANDARD_MATERIAL_NORMAL_MAP
    let texel = textureSampleGrad(
#ifdef BINDLESS
        bindless_textures_2d[pbr_bindings::material_indices[draw.material_slot].normal_map_texture],
        bindless_samplers_filtering[pbr_bindings::material_indices[draw.material_slot].normal_map_sampler],
#else
        pbr_bindings::normal_map_texture,
        pbr_bindings::normal_map_sampler,
#endif
        (input.material.uv_transform * vec3(vertex.uv, 1.0)).xy,
        vertex.ddx_uv,
        vertex.ddy_uv,
    );
    let flags = input.material.flags;
    let is_double_sided = (flags & STANDARD_MATERIAL_FLAGS_DOUBLE_SIDED_BIT) != 0u;
    let frame = calculate_tbn_mikktspace(input.world_normal, surface.tangent);
    normal = apply_normal_mapping(flags, frame, is_double_sided, surface.is_front, texel.rgb);
#endif
#endif
#endif
    return select(normal, surface.normal, has(draw, UNLIT));
}

#ifdef LIT_BY_SUNS
fn sunlit_share(surface: PbrInput, sun: u32) -> f32 {
    var share = 1.0;
#ifdef SUN_SHADOWS
    let is_cast = (lights.directional_lights[sun].flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) != 0u;
    if is_cast && (surface.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u {
        let view_z = (view.view_from_world * surface.world_position).z;
        share = fetch_directional_shadow(sun, surface.world_position, surface.world_normal, view_z, surface.frag_coord.xy);
    }
#endif
    return share;
}

// What `apply_pbr_lighting` comes to with no other lights: see `shade/suns.rs`.
fn lit_by_suns(surface: PbrInput) -> vec4<f32> {
    let material = surface.material;
    let base = material.base_color.rgb;
    let facing = max(dot(surface.N, surface.V), 0.0001);
    var input: LightingInput;
    input.layers[LAYER_BASE].N = surface.N;
    input.layers[LAYER_BASE].NdotV = facing;
    input.layers[LAYER_BASE].perceptual_roughness = material.perceptual_roughness;
    input.layers[LAYER_BASE].roughness = perceptualRoughnessToRoughness(material.perceptual_roughness);
    input.P = surface.world_position.xyz;
    input.V = surface.V;
    input.diffuse_color = base * (1.0 - material.metallic);
    input.metallic = material.metallic;
    input.F0_dielectric = calculate_F0_dielectric(material.reflectance);
    input.F0_metallic = base;
    input.F_ab = F_AB(material.perceptual_roughness, facing);

    var light = ambient_light(
        surface.world_position, surface.N, surface.V, facing, input.diffuse_color,
        mix(input.F0_dielectric, base, material.metallic), material.perceptual_roughness, surface.diffuse_occlusion,
    );
    let suns = lights.n_directional_lights;
    var sun = 0u;
    loop {
        light += select(vec3(0.0), directional_light(sun, &input, true) * sunlit_share(surface, sun), sun < suns);
        sun++;
        if sun >= suns { break; }
    }
    return vec4(view.exposure * light + material.emissive.rgb * mix(1.0, view.exposure, material.emissive.a), 1.0);
}
#endif

fn lit_by_bevy(surface: Surface, draw: Draw) -> Terms {
    var input = sample_material(surface, draw);
    // What a mask lets through is opaque.
    input.material.base_color.a = 1.0;
#ifndef LIT_BY_SUNS
    apply_decals(&input);
#endif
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
#else ifdef LIT_BY_SUNS
        color = lit_by_suns(input);
#else
        color = apply_pbr_lighting(input);
#endif
    }
    terms.color = main_pass_post_lighting_processing(input, color).rgb;
    return terms;
}
