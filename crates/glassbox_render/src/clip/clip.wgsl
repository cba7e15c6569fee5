#define_import_path glassbox::clip

// Clipping, in clip space and before the divide by w.
//
// The clip volume is -w <= x, y <= w and 0 <= z <= w. Depth is reversed: z = w is the near plane.
// Only the two z planes need cutting for a right picture, as the rasterizer skips pixels off the
// screen anyway. The sides are cut far out, at the guard band, to keep coordinates in range.

#import glassbox::view::view

// The near and the far plane come first, and then the four sides.
const FIRST_SIDE: u32 = 2u;
const PLANE_COUNT: u32 = 6u;

// A point p is inside a plane where dot(plane, p) >= 0. `sides` has the left, bottom, right and
// top planes in NDC, which are normally -1, -1, 1 and 1.
fn clip_plane(index: u32, sides: vec4<f32>) -> vec4<f32> {
    switch index {
        case 0u: { return vec4(0.0, 0.0, -1.0, 1.0); }
        case 1u: { return vec4(0.0, 0.0, 1.0, 0.0); }
        case 2u: { return vec4(1.0, 0.0, 0.0, -sides.x); }
        case 3u: { return vec4(-1.0, 0.0, 0.0, sides.z); }
        case 4u: { return vec4(0.0, 1.0, 0.0, -sides.y); }
        default: { return vec4(0.0, -1.0, 0.0, sides.w); }
    }
}

fn guard_sides() -> vec4<f32> {
    return vec4(-view.guard_band, view.guard_band);
}

fn is_in_volume(point: vec4<f32>, sides: vec4<f32>) -> bool {
    return all(point.xyz >= vec3(sides.xy, 0.0) * point.w) & all(point.xyz <= vec3(sides.zw, 1.0) * point.w);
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
fn clip_test(corners: mat3x4<f32>, sides: vec4<f32>) -> ClipTest {
    let rows = transpose(corners);
    let x = rows[0];
    let y = rows[1];
    let z = rows[2];
    let w = rows[3];
    let left = x < sides.x * w;
    let below = y < sides.y * w;
    let right = x > sides.z * w;
    let above = y > sides.w * w;
    return ClipTest(
        all(left) | all(right) | all(below) | all(above) | all(z > w) | all(z < vec3(0.0)),
        any(z > w) | any(z < vec3(0.0)),
        any(left | right | below | above),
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

fn polygon_of(corners: mat3x4<f32>) -> Polygon {
    var polygon: Polygon;
    polygon.corners[0] = corners[0];
    polygon.corners[1] = corners[1];
    polygon.corners[2] = corners[2];
    polygon.count = 3u;
    return polygon;
}

fn clip_triangle(corners: mat3x4<f32>) -> Polygon {
    var polygon = polygon_of(corners);
    let sides = guard_sides();
    let test = clip_test(corners, sides);
    if test.crosses_depth || !test.projectable {
        for (var plane = 0u; plane < PLANE_COUNT; plane++) {
            clip_to_plane(&polygon, clip_plane(plane, sides));
        }
    }
    return polygon;
}

struct Segment {
    start: vec4<f32>,
    end: vec4<f32>,
    // False if nothing is left.
    exists: bool,
}

fn clip_segment(start: vec4<f32>, end: vec4<f32>) -> Segment {
    var segment = Segment(start, end, true);
    let sides = guard_sides();
    if !is_in_volume(start, sides) || !is_in_volume(end, sides) {
        for (var index = 0u; index < PLANE_COUNT; index++) {
            let plane = clip_plane(index, sides);
            let inside = vec2(dot(plane, segment.start), dot(plane, segment.end)) >= vec2(0.0);
            segment.exists &= any(inside);
            if inside.x && !inside.y {
                segment.end = crossing(segment.start, segment.end, plane);
            } else if inside.y && !inside.x {
                segment.start = crossing(segment.end, segment.start, plane);
            }
        }
    }
    segment.exists &= (segment.start.w > 0.0) & (segment.end.w > 0.0);
    return segment;
}
