// The fixed-function rasterizer finds coverage and interpolates depth. Its fragments then take the
// same depth test as those from compute, so the order of the queue does not matter.

#import glassbox::{
    assembly::{indices_of, link_of},
    clip::{MAX_CORNERS, clip_triangle},
    depth_key::{Stamp, stamp_of},
    depth_test::write_fragment,
    draws::{MASKED, has, load_draw},
    grid::{in_pixels, sample_offset, snap},
    interpolate::surface_at,
    opaque::per_thread,
    rounds::from_back,
    setup::{HARDWARE, set_up},
    vertex::{clip_corners, fetch_triangle, fetch_vertex, triangle_by_id},
    view::{SAMPLES, clip_from_homogeneous_window, homogeneous_window, pixel_at, view},
}

#ifdef BEVY_MATERIAL
#import glassbox::bevy_material::is_masked_out
#endif

@group(#{GLASSBOX_GROUP}) @binding(5) var<storage> queued: array<u32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) id: u32,
    @location(1) @interpolate(flat) depth_offset: f32,
    @location(2) @interpolate(flat) fade: i32,
}

fn stamped(position: vec4<f32>, stamp: Stamp) -> Corner {
    return Corner(position, stamp.id, stamp.depth_offset, stamp.fade);
}

// Hardware rounds in its own way. Handing it a point of the grid leaves it nothing to round, so
// that it agrees with a neighbour drawn in compute.
fn on_grid(clip: vec4<f32>) -> vec4<f32> {
    let corner = snap(clip);
    return clip_from_homogeneous_window(vec3(in_pixels(corner.position), 1.0), saturate(corner.depth), view.viewport);
}

@vertex
fn whole_triangle(@builtin(vertex_index) index: u32) -> Corner {
    let id = queued[index / 3u];
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let indices = indices_of(link, draw, id);
    let clip = fetch_vertex(draw, indices[index % 3u]).clip;
    // Only a depth bias or a mask makes use of the other two corners.
    let triangle = fetch_triangle(draw, indices);
    let stamp = stamp_of(draw, id, clip_corners(triangle));
    if per_thread(view.rasterizer, index) == HARDWARE || (has(draw, MASKED) && set_up(triangle, draw).needs_clipping) {
        // With no compute neighbours, it clips and snaps for itself.
        return stamped(clip_from_homogeneous_window(homogeneous_window(clip), clip.z, view.viewport), stamp);
    }
    return stamped(on_grid(clip), stamp);
}

// A corner behind the eye has no place on the grid, so such a triangle is clipped first. It is drawn
// as a fan, in which the triangles that its polygon does not need have no area.
@vertex
fn clipped_triangle(@builtin(vertex_index) index: u32) -> Corner {
    let fan = MAX_CORNERS - 2u;
    let id = queued[from_back(index / (3u * fan))];
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let corners = clip_corners(triangle_by_id(link, draw, id));
    let stamp = stamp_of(draw, id, corners);
    var polygon = clip_triangle(corners);

    let blade = index / 3u % fan;
    if blade + 2u >= polygon.count {
        return stamped(vec4(0.0, 0.0, 0.0, 1.0), stamp);
    }
    return stamped(on_grid(polygon.corners[select(blade + index % 3u, 0u, index % 3u == 0u)]), stamp);
}

fn passes_mask(id: u32, pixel: vec2<i32>) -> bool {
#ifdef BEVY_MATERIAL
    let link = link_of(id);
    let draw = load_draw(link.draw);
    return !is_masked_out(surface_at(triangle_by_id(link, draw, id), draw, pixel), draw);
#else
    return true;
#endif
}

#if SAMPLES == 1
@fragment
fn fragment(in: Corner) {
    let pixel = pixel_at(in.position.xy);
    if passes_mask(in.id, pixel) {
        write_fragment(Stamp(in.id, in.depth_offset, in.fade), pixel, 0u, in.position.z);
    }
}
#else
@fragment
fn fragment(in: Corner, @builtin(sample_mask) covered: u32) {
    // The shader runs once, for the pixel's centre. Depth is linear across the screen.
    let slope = vec2(dpdx(in.position.z), dpdy(in.position.z));
    let pixel = pixel_at(in.position.xy);
    let kept = select(0u, covered, passes_mask(in.id, pixel));
    for (var index = 0u; index < SAMPLES; index++) {
        if (kept & (1u << index)) != 0u {
            let depth = in.position.z + dot(slope, in_pixels(sample_offset(index)) - 0.5);
            write_fragment(Stamp(in.id, in.depth_offset, in.fade), pixel, index, depth);
        }
    }
}
#endif
