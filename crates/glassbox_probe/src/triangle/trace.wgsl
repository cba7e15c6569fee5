// Takes one triangle through the vertex, clip and cull stages.

#import glassbox::{
    assembly::{indices_of, is_submitted, link_of},
    attributes::normalize_or_zero,
    clip::{MAX_CORNERS, PLANE_COUNT, clip_plane, clip_to_plane, polygon_of},
    draws::{Draw, SKINNED, has, load_draw},
    grid::PIXEL,
    setup::set_up,
    vertex::{Vertex, clip_corners, fetch_triangle},
    view::view,
}

// These mirror the structs in `triangle/mod.rs`, which documents the fields.
struct TracedCorner {
    local: vec3<f32>,
    index: u32,
    normal: vec3<f32>,
    world: vec3<f32>,
    clip: vec4<f32>,
}

struct Trace {
    id: u32,
    fate: u32,
    is_let_in: u32,
    is_front: u32,
    is_projectable: u32,
    signed_area: f32,
    polygon_length: u32,
    corners: array<TracedCorner, 3>,
    polygon: array<vec4<f32>, MAX_CORNERS>,
    cut_by: array<u32, MAX_CORNERS>,
}

@group(0) @binding(2) var<storage, read_write> traced: Trace;

// A skin takes a vertex straight to the world, so the model matrix is undone to find its place.
fn traced_corner(draw: Draw, vertex: Vertex, index: u32) -> TracedCorner {
    let m = mat3x3(draw.world_from_local[0].xyz, draw.world_from_local[1].xyz, draw.world_from_local[2].xyz);
    let cofactors = mat3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    let undone = (vertex.world - draw.world_from_local[3].xyz) * cofactors / determinant(m);
    let local = select(vertex.local, undone, has(draw, SKINNED));
    return TracedCorner(local, index, normalize_or_zero(vertex.normal * m), vertex.world, vertex.clip);
}

@compute @workgroup_size(1)
fn trace_triangle() {
    let link = link_of(traced.id);
    let draw = load_draw(link.draw);
    let indices = indices_of(link, draw, traced.id);
    let triangle = fetch_triangle(draw, indices);
    let setup = set_up(triangle, draw);
    traced.fate = setup.fate;
    traced.is_let_in = u32(is_submitted(draw, traced.id));
    traced.is_front = u32(setup.is_front);
    traced.is_projectable = u32(setup.is_projectable);
    traced.signed_area = -0.5 * setup.area / f32(PIXEL * PIXEL);
    traced.corners[0] = traced_corner(draw, triangle.a, indices.x);
    traced.corners[1] = traced_corner(draw, triangle.b, indices.y);
    traced.corners[2] = traced_corner(draw, triangle.c, indices.z);

    let sides = view.sides;
    var polygon = polygon_of(clip_corners(triangle));
    var cut_by: array<u32, MAX_CORNERS>;
    for (var plane = 0u; plane < PLANE_COUNT; plane++) {
        var before = polygon;
        var cut_before = cut_by;
        clip_to_plane(&polygon, clip_plane(plane, sides));
        // A corner that was not there before is this plane's.
        for (var corner = 0u; corner < polygon.count; corner++) {
            cut_by[corner] = 1u + plane;
            for (var old = 0u; old < before.count; old++) {
                if all(before.corners[old] == polygon.corners[corner]) {
                    cut_by[corner] = cut_before[old];
                }
            }
        }
    }
    traced.polygon_length = polygon.count;
    traced.polygon = polygon.corners;
    traced.cut_by = cut_by;
}
