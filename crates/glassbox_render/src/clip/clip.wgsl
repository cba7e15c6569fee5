#define_import_path glassbox::clip

// Clipping, in clip space and before the divide by w.
//
// The clip volume is -w <= x, y <= w and 0 <= z <= w. Depth is reversed: z = w is the near plane.
// Only the two z planes need cutting for a right picture, as the rasterizer skips pixels off the
// screen anyway. The sides are cut far out, at the guard band, to keep coordinates in range.

#import glassbox::view::view

const PLANE_COUNT: u32 = 6u;

// A point p is inside a plane where dot(plane, p) >= 0. `extent` is that of x and y, in NDC.
fn clip_plane(index: u32, extent: vec2<f32>) -> vec4<f32> {
    switch index {
        case 0u: { return vec4(0.0, 0.0, -1.0, 1.0); }
        case 1u: { return vec4(0.0, 0.0, 1.0, 0.0); }
        case 2u: { return vec4(1.0, 0.0, 0.0, extent.x); }
        case 3u: { return vec4(-1.0, 0.0, 0.0, extent.x); }
        case 4u: { return vec4(0.0, 1.0, 0.0, extent.y); }
        default: { return vec4(0.0, -1.0, 0.0, extent.y); }
    }
}

struct ClipTest {
    // All three corners are beyond one plane.
    outside: bool,
    // A corner is beyond the near or the far plane.
    crosses_depth: bool,
    // A corner is beyond a side.
    crosses_side: bool,
    // Every corner is in front of the eye and within the guard band, so it can be divided by w.
    projectable: bool,
}

// The tests of `clip_plane`, for three corners at once.
fn clip_test(corners: mat3x4<f32>) -> ClipTest {
    let rows = transpose(corners);
    let x = rows[0];
    let y = rows[1];
    let z = rows[2];
    let w = rows[3];
    return ClipTest(
        all(x > w) | all(x < -w) | all(y > w) | all(y < -w) | all(z > w) | all(z < vec3(0.0)),
        any(z > w) | any(z < vec3(0.0)),
        any(abs(x) > w) | any(abs(y) > w),
        all(w > vec3(0.0)) & all(abs(x) <= view.guard_band.x * w) & all(abs(y) <= view.guard_band.y * w),
    );
}

// Each plane adds at most one corner to a convex polygon.
const MAX_CORNERS: u32 = 9u;

struct Polygon {
    corners: array<vec4<f32>, MAX_CORNERS>,
    count: u32,
}

// Where an edge meets a plane. Always worked from the inside end, so that the two triangles that
// share the edge get the same bits.
fn crossing(inside: vec4<f32>, outside: vec4<f32>, plane: vec4<f32>) -> vec4<f32> {
    let within = dot(plane, inside);
    return inside + (outside - inside) * (within / (within - dot(plane, outside)));
}

fn push_corner(polygon: ptr<function, Polygon>, corner: vec4<f32>) {
    // Rounding can make a sliver slightly concave, and so cross a plane more than twice.
    if (*polygon).count < MAX_CORNERS {
        (*polygon).corners[(*polygon).count] = corner;
        (*polygon).count += 1u;
    }
}

// One step of Sutherland and Hodgman's algorithm: walk the edges, and keep what is inside.
fn clip_to_plane(polygon: ptr<function, Polygon>, plane: vec4<f32>) {
    var kept: Polygon;
    for (var i = 0u; i < (*polygon).count; i++) {
        let here = (*polygon).corners[i];
        let next = (*polygon).corners[select(i + 1u, 0u, i + 1u == (*polygon).count)];
        let here_inside = dot(plane, here) >= 0.0;
        if here_inside {
            push_corner(&kept, here);
        }
        if here_inside != (dot(plane, next) >= 0.0) {
            push_corner(&kept, crossing(select(next, here, here_inside), select(here, next, here_inside), plane));
        }
    }
    *polygon = kept;
}

fn clip_triangle(corners: mat3x4<f32>) -> Polygon {
    var polygon: Polygon;
    polygon.corners[0] = corners[0];
    polygon.corners[1] = corners[1];
    polygon.corners[2] = corners[2];
    polygon.count = 3u;

    let test = clip_test(corners);
    if test.crosses_depth || !test.projectable {
        for (var plane = 0u; plane < PLANE_COUNT; plane++) {
            clip_to_plane(&polygon, clip_plane(plane, view.guard_band));
        }
    }
    return polygon;
}
