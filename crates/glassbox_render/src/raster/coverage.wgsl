#define_import_path glassbox::coverage

// The heart of the compute rasterizer: which samples a triangle covers, and at what depth.

#import glassbox::{
    depth_test::write_fragment,
    grid::{Corner, PIXEL, edge, sample_offset, wide_edge},
    view::first_sample,
}

// A triangle on the sub-pixel grid, with its corners running clockwise on the screen.
struct ScreenTriangle {
    id: u32,
    a: vec2<i32>,
    b: vec2<i32>,
    c: vec2<i32>,
    // The least value of each edge function that counts as inside.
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
    return select(1.0, 0.0, is_top | is_left);
}

// `area` is `wide_edge(a, b, c)`, and not zero.
fn screen_triangle(id: u32, first: Corner, second: Corner, third: Corner, area: f32) -> ScreenTriangle {
    let clockwise = area > 0.0;
    let a = first.position;
    let b = select(third.position, second.position, clockwise);
    let c = select(second.position, third.position, clockwise);
    // Depth, being z / w, is linear across the screen: it needs no perspective correction.
    let rise = (vec2(second.depth, third.depth) - first.depth) / abs(area);
    return ScreenTriangle(
        id, a, b, c,
        vec3(least_inside(b, c), least_inside(c, a), least_inside(a, b)),
        vec3(first.depth, select(rise.yx, rise, clockwise)),
    );
}

// Each edge function, over the area, is the barycentric weight of the corner opposite the edge.
fn edges_at(t: ScreenTriangle, p: vec2<i32>, is_small: bool) -> vec3<f32> {
    if is_small {
        return vec3<f32>(vec3(edge(t.b, t.c, p), edge(t.c, t.a, p), edge(t.a, t.b, p)));
    }
    return vec3(wide_edge(t.b, t.c, p), wide_edge(t.c, t.a, p), wide_edge(t.a, t.b, p));
}

fn draw_sample(t: ScreenTriangle, pixel: vec2<i32>, index: u32, is_small: bool) {
    let edges = edges_at(t, pixel * PIXEL + sample_offset(index), is_small);
    if all(edges >= t.least) {
        write_fragment(first_sample(pixel) + index, t.depth.x + dot(edges.yz, t.depth.yz), t.id);
    }
}

// Not a loop: lavapipe stops a shader after 65,535 iterations of all its loops together.
fn draw_pixel(t: ScreenTriangle, pixel: vec2<i32>, is_small: bool) {
    draw_sample(t, pixel, 0u, is_small);
#if SAMPLES == 4
    draw_sample(t, pixel, 1u, is_small);
    draw_sample(t, pixel, 2u, is_small);
    draw_sample(t, pixel, 3u, is_small);
#endif
}
