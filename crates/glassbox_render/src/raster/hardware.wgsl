// The fixed-function rasterizer finds coverage and interpolates depth. Its fragments then take the
// same depth test as those from compute, so the order of the queue does not matter.

#import glassbox::{
    assembly::{link_of, load_draw, primitive_by_id},
    clip::{MAX_CORNERS, clip_triangle},
    depth_test::write_fragment,
    grid::{PIXEL, sample_offset, snap},
    setup::HARDWARE,
    vertex::{fetch_corners, fetch_vertex, load_world_from_local},
    view::{SAMPLES, clip_from_homogeneous_window, first_sample, homogeneous_window, pixel_at, view},
}

@group(0) @binding(5) var<storage> large_triangles: array<u32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) id: u32,
}

// Hardware rounds in its own way. Handing it a point of the grid leaves it nothing to round, so
// that it agrees with a neighbour drawn in compute.
fn on_grid(clip: vec4<f32>) -> vec4<f32> {
    let corner = snap(clip);
    return clip_from_homogeneous_window(vec3(vec2<f32>(corner.position) / f32(PIXEL), 1.0), saturate(corner.depth));
}

@vertex
fn whole_triangle(@builtin(vertex_index) index: u32) -> Corner {
    let id = large_triangles[index / 3u];
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let indices = primitive_by_id(link, draw, id).indices;
    let clip = fetch_vertex(draw, load_world_from_local(draw), indices[index % 3u]).clip;
    if view.rasterizer == HARDWARE {
        // With no compute neighbours, it clips and snaps for itself.
        return Corner(clip_from_homogeneous_window(homogeneous_window(clip), clip.z), id);
    }
    return Corner(on_grid(clip), id);
}

// A corner behind the eye has no place on the grid, so such a triangle is clipped first. It is drawn
// as a fan, in which the triangles that its polygon does not need have no area.
@vertex
fn clipped_triangle(@builtin(vertex_index) index: u32) -> Corner {
    let fan = MAX_CORNERS - 2u;
    let id = large_triangles[arrayLength(&large_triangles) - 1u - index / (3u * fan)];
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let indices = primitive_by_id(link, draw, id).indices;
    var polygon = clip_triangle(fetch_corners(draw, load_world_from_local(draw), indices));

    let blade = index / 3u % fan;
    if blade + 2u >= polygon.count {
        return Corner(vec4(0.0, 0.0, 0.0, 1.0), id);
    }
    return Corner(on_grid(polygon.corners[select(blade + index % 3u, 0u, index % 3u == 0u)]), id);
}

#if SAMPLES == 1
@fragment
fn fragment(in: Corner) {
    write_fragment(first_sample(pixel_at(in.position.xy)), in.position.z, in.id);
}
#else
@fragment
fn fragment(in: Corner, @builtin(sample_mask) covered: u32) {
    // The shader runs once, for the pixel's centre. Depth is linear across the screen.
    let slope = vec2(dpdx(in.position.z), dpdy(in.position.z));
    let first = first_sample(pixel_at(in.position.xy));
    for (var index = 0u; index < SAMPLES; index++) {
        if (covered & (1u << index)) != 0u {
            let from_center = vec2<f32>(sample_offset(index)) / f32(PIXEL) - 0.5;
            write_fragment(first + index, in.position.z + dot(slope, from_center), in.id);
        }
    }
}
#endif
