#define_import_path glassbox::view

// A rectangle of pixels of the render target, with both corners inside it.
struct PixelRect {
    first: vec2<i32>,
    last: vec2<i32>,
}

// Mirrors `ViewUniform` in `view/uniform.rs`, which documents the fields.
struct View {
    clip_from_world: mat4x4<f32>,
    window_from_ndc: mat4x4<f32>,
    viewport: PixelRect,
    band: PixelRect,
    scissor: PixelRect,
    guard_band: vec2<f32>,
    transforms: u32,
    draws: u32,
    links: u32,
    draw_count: u32,
    rasterizer: u32,
    cull_instances: u32,
    cull_clusters: u32,
    tile_shift: u32,
    tile_grid: vec2<u32>,
}

@group(#{GLASSBOX_GROUP}) @binding(1) var<uniform> view: View;

const SAMPLES: u32 = #{SAMPLES}u;

fn intersect(a: PixelRect, b: PixelRect) -> PixelRect {
    return PixelRect(max(a.first, b.first), min(a.last, b.last));
}

fn is_empty(rect: PixelRect) -> bool {
    return any(rect.first > rect.last);
}

fn size_of(rect: PixelRect) -> vec2<i32> {
    return rect.last - rect.first + 1;
}

// `vec2<i32>(round(value))` for values within 2^22. Adding 1.5 * 2^23 leaves a float no bits for a
// fraction, so its low bits are the answer. lavapipe converts one thread at a time, but adds eight.
fn nearest_integer(value: vec2<f32>) -> vec2<i32> {
    return bitcast<vec2<i32>>(value + 0x1.8p23f) - 0x4b400000;
}

// The pixel that holds a point of the window.
fn pixel_at(point: vec2<f32>) -> vec2<i32> {
    return nearest_integer(floor(point));
}

// Where a pixel's first sample lies in the buffers of the band. Its others follow.
fn first_sample(pixel: vec2<i32>) -> u32 {
    let within = pixel - view.band.first;
    return u32(within.y * size_of(view.band).x + within.x) * SAMPLES;
}

// The viewport transform without the divide: (x, y) / z of the result is a position in pixels.
// Unlike that position, this is well defined behind the eye.
fn homogeneous_window(clip: vec4<f32>) -> vec3<f32> {
    return (view.window_from_ndc * clip).xyw;
}

// The inverse, for passes whose GPU viewport is `view.viewport`.
fn clip_from_homogeneous_window(window: vec3<f32>, z: f32) -> vec4<f32> {
    let half_size = 0.5 * vec2<f32>(size_of(view.viewport));
    let center = vec2<f32>(view.viewport.first) + half_size;
    return vec4((window.xy - center * window.z) / half_size * vec2(1.0, -1.0), z, window.z);
}
