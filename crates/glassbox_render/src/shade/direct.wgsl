// The way round the visibility buffer for a frame of few triangles. The fixed-function rasterizer
// tests depth and interpolates; the vertices and the colours come from the same functions as ever.

#import glassbox::{
    assembly::load_triangle,
    attributes::normalize_or_zero,
    calls::in_this_call,
    color::color_of,
    draws::{Draw, FRONT_IS_CLOCKWISE, has, load_draw},
    interpolate::Surface,
    vertex::{Vertex, fetch_vertex},
    view::{clip_from_homogeneous_window, homogeneous_window, view},
}

struct Corner {
    // The depth pass and the colour pass must agree to the bit.
    @builtin(position) @invariant position: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) tangent: vec4<f32>,
    @location(4) color: vec4<f32>,
    // What shading needs of the draw.
    @location(5) @interpolate(flat) flags_and_slot: vec2<u32>,
    @location(6) @interpolate(flat) base_color: vec4<f32>,
    @location(7) @interpolate(flat) uv_scale: vec4<f32>,
    @location(8) @interpolate(flat) uv_offset_and_texture_size: vec4<f32>,
}

fn vertex_of(draw: Draw, index: u32) -> Vertex {
    return fetch_vertex(draw, load_triangle(draw, index / 3u).indices[index % 3u]);
}

fn position_of(own: Vertex) -> vec4<f32> {
    return clip_from_homogeneous_window(homogeneous_window(own.clip), own.clip.z, view.viewport);
}

// An instance is a draw.
@vertex
fn for_depth(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> @builtin(position) @invariant vec4<f32> {
    return position_of(vertex_of(load_draw(instance), index));
}

@vertex
fn for_color(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    let draw = load_draw(instance);
    let own = vertex_of(draw, index);
    return Corner(
        position_of(own),
        own.world, own.normal, own.uv, own.tangent, own.color,
        vec2(draw.flags, draw.material_slot), draw.base_color, vec4(draw.uv_scale[0], draw.uv_scale[1]),
        vec4(draw.uv_offset, draw.texture_size),
    );
}

// With four samples, lavapipe runs a fragment shader even for a block of pixels that all failed the
// depth test. They are left out of a ballot, though.
fn may_show() -> bool {
    var is_live = true;
#ifdef CPU_SUBGROUPS
#if SAMPLES == 4
    is_live = any(subgroupBallot(true) != vec4(0u));
#endif
#endif
    return is_live;
}

@fragment
fn fragment(in: Corner, @builtin(front_facing) is_anticlockwise: bool) -> @location(0) vec4<f32> {
    var draw: Draw;
    draw.flags = in.flags_and_slot.x;
    draw.material_slot = in.flags_and_slot.y;
    draw.base_color = in.base_color;
    draw.uv_scale = mat2x2(in.uv_scale.xy, in.uv_scale.zw);
    draw.uv_offset = in.uv_offset_and_texture_size.xy;
    draw.texture_size = in.uv_offset_and_texture_size.zw;

    var surface: Surface;
    surface.position = in.position;
    surface.is_front = is_anticlockwise != has(draw, FRONT_IS_CLOCKWISE);
    surface.world_position = in.world;
    surface.normal = in.normal;
    surface.face_normal = normalize_or_zero(cross(dpdy(in.world), dpdx(in.world))) * select(-1.0, 1.0, surface.is_front);
    surface.tangent = in.tangent;
    surface.color = in.color;
    surface.uv = in.uv;
    surface.uv_steps = mat2x2(dpdx(in.uv), dpdy(in.uv));
    var color = vec3(0.0);
    if may_show() {
        color = color_of(surface, in_this_call(draw));
    }
    return vec4(color, 1.0);
}
