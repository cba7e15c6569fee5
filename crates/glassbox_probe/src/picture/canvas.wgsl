#define_import_path glassbox::canvases

// Mirrors `Canvas` in `picture/canvas.rs`, which documents the fields.
struct Canvas {
    view_from_window: mat4x4<f32>,
    legend: array<vec4<f32>, 5>,
    background: vec4<f32>,
    bounds: vec4<f32>,
    origin: vec2<f32>,
    scale: vec2<f32>,
    channel: u32,
}

// A picture smaller than its source averages this many taps across and down, against shimmer.
fn taps_across(scale: vec2<f32>) -> u32 {
    return u32(clamp(ceil(max(scale.x, scale.y) - 0.6), 1.0, 2.0));
}

// Where one tap of a picture's pixel falls in the source. An enlarged pixel is a crisp square.
fn tap_position(origin: vec2<f32>, scale: vec2<f32>, pixel: vec2<f32>, tap: u32, across: u32) -> vec2<f32> {
    let within = (vec2<f32>(vec2(tap % across, tap / across)) + 0.5) / f32(across);
    let point = origin + (floor(pixel) + within) * scale;
    return select(point, floor(point) + 0.5, scale.x < 0.75);
}

// A little light from a fixed direction, so that flat colours still show shape.
fn relief(normal: vec3<f32>) -> f32 {
    return select(0.35 + 0.65 * abs(dot(normal, vec3(0.36, 0.8, 0.48))), 1.0, all(normal == vec3(0.0)));
}

struct EdgeDistance {
    // To the nearest edge.
    nearest: f32,
    // Across the triangle, at its narrowest.
    width: f32,
}

// In pixels, from the weights at a point and at the next pixel across and down.
fn edge_distance(weights: vec3<f32>, across: vec3<f32>, down: vec3<f32>) -> EdgeDistance {
    let steps = mat2x3(across - weights, down - weights);
    let slopes = max(sqrt(steps[0] * steps[0] + steps[1] * steps[1]), vec3(1e-12));
    let to_edges = select(abs(weights) / slopes, vec3(1e6), slopes <= vec3(1e-12));
    return EdgeDistance(min(to_edges.x, min(to_edges.y, to_edges.z)), 1.0 / max(slopes.x, max(slopes.y, slopes.z)));
}
