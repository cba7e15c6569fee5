// Masked triangles under a fill rule or a grid that the fixed-function rasterizer does not have.
// Only a fragment shader can be sure to read a mask, so one runs at every pixel of the triangle's
// box, and there tests coverage as compute does.

#import glassbox::{
    assembly::link_of,
    bevy_material::is_masked_out,
    clip::clip_triangle,
    coverage::screen_triangle,
    depth_key::stamp_of,
    draws::load_draw,
    fragments::draw_pixel,
    grid::{snap, wide_edge},
    interpolate::surface_at,
    setup::set_up,
    vertex::{clip_corners, triangle_by_id},
    view::{PixelRect, clip_from_homogeneous_window, holds, pixel_at, size_of, view},
}

@group(#{GLASSBOX_GROUP}) @binding(5) var<storage> queued: array<u32>;

struct Cover {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) id: u32,
    @location(1) @interpolate(flat) bounds: vec4<i32>,
}

// A right triangle whose legs are twice the box's sides holds all of it.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Cover {
    let id = queued[index / 3u];
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let bounds = set_up(triangle_by_id(link, draw, id), draw).bounds;
    let corner = bounds.first + 2 * size_of(bounds) * vec2<i32>(vec2(index % 3u) == vec2(1u, 2u));
    let position = clip_from_homogeneous_window(vec3(vec2<f32>(corner), 1.0), 0.5, view.viewport);
    return Cover(position, id, vec4(bounds.first, bounds.last));
}

@fragment
fn fragment(in: Cover, @builtin(sample_mask) covered: u32) {
    let pixel = pixel_at(in.position.xy);
    // Clipping may cut the cover in two, and the pixels on the cut then come twice.
    if (covered & 1u) == 0u || !holds(PixelRect(in.bounds.xy, in.bounds.zw), pixel) {
        return;
    }
    let link = link_of(in.id);
    let draw = load_draw(link.draw);
    let triangle = triangle_by_id(link, draw, in.id);
    if is_masked_out(surface_at(triangle, draw, pixel), draw) {
        return;
    }
    let corners = clip_corners(triangle);
    var polygon = clip_triangle(corners);
    let a = snap(polygon.corners[0]);
    for (var i = 2u; i < polygon.count; i++) {
        let b = snap(polygon.corners[i - 1u]);
        let c = snap(polygon.corners[i]);
        let area = wide_edge(a.position, b.position, c.position);
        if area != 0.0 {
            draw_pixel(screen_triangle(a, b, c, area), stamp_of(draw, in.id, corners), pixel, false);
        }
    }
}
