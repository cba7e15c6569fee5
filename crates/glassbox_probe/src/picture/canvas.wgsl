#define_import_path glassbox::canvas

// Mirrors `Canvas` in `picture/paint.rs`, which documents the fields.
struct Canvas {
    view_from_window: mat4x4<f32>,
    legend: array<vec4<f32>, 3>,
    background: vec4<f32>,
    origin: vec2<f32>,
    scale: vec2<f32>,
}

// A picture smaller than its source averages this many taps across and down, against shimmer.
fn taps_across(canvas: Canvas) -> u32 {
    return u32(clamp(ceil(max(canvas.scale.x, canvas.scale.y) - 0.6), 1.0, 4.0));
}

// Where one tap of a picture's pixel falls in the camera's render target.
fn tap_position(canvas: Canvas, pixel: vec2<f32>, tap: u32) -> vec2<f32> {
    let across = taps_across(canvas);
    let within = (vec2<f32>(vec2(tap % across, tap / across)) + 0.5) / f32(across);
    return canvas.origin + (floor(pixel) + within) * canvas.scale;
}
