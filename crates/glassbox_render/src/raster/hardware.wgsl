// The fixed-function rasterizer. It clips, finds coverage and interpolates depth; its fragments then
// take the same depth test as those from compute, so the order of the queue does not matter.

#import glassbox::{
    assembly::{link_of, load_draw, primitive_by_id},
    clip::clip_test,
    depth_test::write_fragment,
    grid::{PIXEL, sample_offset, snap},
    vertex::{fetch_vertex, load_world_from_local},
    view::{SAMPLES, clip_from_homogeneous_window, first_sample, homogeneous_window, pixel_at},
}

@group(0) @binding(5) var<storage> large_triangles: array<u32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) id: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let id = large_triangles[index / 3u];
    let link = link_of(id);
    let draw = load_draw(link.draw);
    let indices = primitive_by_id(link, draw, id).indices;
    let clip = fetch_vertex(draw, load_world_from_local(draw), indices[index % 3u]).clip;

    // Hardware rounds in its own way. Handing it a point of the grid leaves it nothing to round,
    // so that it agrees with a neighbour drawn in compute.
    var window = homogeneous_window(clip);
    if clip_test(mat3x4(clip, clip, clip)).projectable {
        window = vec3(vec2<f32>(snap(clip).position) / f32(PIXEL), 1.0) * clip.w;
    }
    return Corner(clip_from_homogeneous_window(window, clip.z), id);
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
