#define_import_path glassbox::coverage

// The heart of the compute rasterizer: which samples a triangle covers, and at what depth.

#import glassbox::{grid::{Corner, edge, wide_edge}, view::view}

// `view.fill_rule`
const TOP_LEFT: u32 = 0u;
const BOTH: u32 = 1u;

// A triangle on the sub-pixel grid, with its corners running clockwise on the screen.
struct ScreenTriangle {
    a: vec2<i32>,
    b: vec2<i32>,
    c: vec2<i32>,
    // The least value of each edge function that counts as inside. They are whole numbers, so this
    // is 0 for an edge that owns the samples on it, and 1 for one that does not.
    least: vec3<f32>,
    // The depth at a, and what one unit of the second and of the third edge function adds to it.
    depth: vec3<f32>,
}

// The top-left rule. A sample exactly on an edge belongs to the triangle only if that edge is level
// and on top, or on its left. A neighbour runs along the same edge the other way, so exactly one
// of the two owns the sample.
fn least_inside(start: vec2<i32>, end: vec2<i32>) -> f32 {
    let is_top = (start.y == end.y) & (end.x > start.x);
    let is_left = end.y < start.y;
    var owns_ties = is_top | is_left;
#ifdef RASTER_SWITCHES
    owns_ties = select(view.fill_rule == BOTH, owns_ties, view.fill_rule == TOP_LEFT);
#endif
    return select(1.0, 0.0, owns_ties);
}

// `area` is `wide_edge(a, b, c)`, and not zero.
fn screen_triangle(first: Corner, second: Corner, third: Corner, area: f32) -> ScreenTriangle {
    let clockwise = area > 0.0;
    let a = first.position;
    let b = select(third.position, second.position, clockwise);
    let c = select(second.position, third.position, clockwise);
    // Depth, being z / w, is linear across the screen: it needs no perspective correction.
    let rise = (vec2(second.depth, third.depth) - first.depth) / abs(area);
    return ScreenTriangle(
        a, b, c,
        vec3(least_inside(b, c), least_inside(c, a), least_inside(a, b)),
        vec3(first.depth, select(rise.yx, rise, clockwise)),
    );
}

// Each edge function, over the area, is the barycentric weight of the corner opposite the edge.
// Only depth is mixed here. `barycentric` in `interpolate.wgsl` weighs the rest, for the winners.
fn edges_at(t: ScreenTriangle, p: vec2<i32>, is_small: bool) -> vec3<f32> {
    if is_small {
        return vec3<f32>(vec3(edge(t.b, t.c, p), edge(t.c, t.a, p), edge(t.a, t.b, p)));
    }
    return vec3(wide_edge(t.b, t.c, p), wide_edge(t.c, t.a, p), wide_edge(t.a, t.b, p));
}

fn covers(t: ScreenTriangle, edges: vec3<f32>) -> bool {
    return all(edges >= t.least);
}

fn depth_at(t: ScreenTriangle, edges: vec3<f32>) -> f32 {
    return t.depth.x + dot(edges.yz, t.depth.yz);
}
