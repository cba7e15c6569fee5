#define_import_path glassbox::view

// A rectangle of pixels, with both corners inside it.
struct PixelRect {
    first: vec2<i32>,
    last: vec2<i32>,
}

// Mirrors `ViewUniform` in `view/uniform.rs`, which documents the fields.
struct View {
    clip_from_world: mat4x4<f32>,
    window_from_ndc: mat4x4<f32>,
    judge_from_world: mat4x4<f32>,
    subject_from_window: mat4x4<f32>,
    unjittered_clip_from_world: mat4x4<f32>,
    previous_clip_from_world: mat4x4<f32>,
    viewport: PixelRect,
    band: PixelRect,
    scissor: PixelRect,
    output: PixelRect,
    band_output: PixelRect,
    overlaid: PixelRect,
    sides: vec4<f32>,
    judge_sides: vec4<f32>,
    towards_eye: vec4<f32>,
    parameters: vec4<f32>,
    eye: vec3<f32>,
    time: f32,
    guard_band: vec2<f32>,
    tile_grid: vec2<u32>,
    tile_shift: u32,
    previous_time: f32,
    transforms: u32,
    previous_transforms: u32,
    poses: u32,
    previous_poses: u32,
    draws: u32,
    links: u32,
    draw_count: u32,
    only_draw: u32,
    last_id: u32,
    fence: u32,
    cull_instances: u32,
    cull_clusters: u32,
    rasterizer: u32,
    raster_mode: u32,
    fill_rule: u32,
    snap_step: i32,
    interpolation: u32,
    texture_filter: u32,
    depth_test: u32,
    depth_steps: f32,
    depth_is_forward: u32,
    stroke_scale: f32,
}

@group(#{GLASSBOX_GROUP}) @binding(1) var<uniform> view: View;

const SAMPLES: u32 = #{SAMPLES}u;

fn intersect(a: PixelRect, b: PixelRect) -> PixelRect {
    return PixelRect(max(a.first, b.first), min(a.last, b.last));
}

fn is_empty(rect: PixelRect) -> bool {
    return any(rect.first > rect.last);
}

fn holds(rect: PixelRect, pixel: vec2<i32>) -> bool {
    return all(pixel >= rect.first) & all(pixel <= rect.last);
}

fn size_of(rect: PixelRect) -> vec2<i32> {
    return rect.last - rect.first + 1;
}

// The pixel after `pixel` in a box, row by row.
// One loop over a box, not two: threads that run in step then wait for the largest area among them,
// rather than for the largest width times the largest height.
fn next_in(box: PixelRect, pixel: vec2<i32>) -> vec2<i32> {
    return select(pixel + vec2(1, 0), vec2(box.first.x, pixel.y + 1), pixel.x == box.last.x);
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

// Buffers hold strips of this many rows, column by column. Pixels that are drawn or shaded together
// then share cache lines. `frame/order.rs` reads them back.
const STRIP: u32 = 4u;

// Where the first sample lies of the pixel that is `within` a band `width` pixels across.
fn sample_place(within: vec2<i32>, width: i32, samples: u32) -> u32 {
    let row = u32(within.y) % STRIP;
    return ((u32(within.y) - row) * u32(width) + u32(within.x) * STRIP + row) * samples;
}

// Where a pixel's first sample lies in the buffers of the band. Its others follow.
fn first_sample(pixel: vec2<i32>) -> u32 {
    return sample_place(pixel - view.band.first, size_of(view.band).x, SAMPLES);
}

// The viewport transform without the divide: (x, y) / z of the result is a position in pixels.
// Unlike that position, this is well defined behind the eye.
fn homogeneous_window(clip: vec4<f32>) -> vec3<f32> {
    return (view.window_from_ndc * clip).xyw;
}

// The inverse, for a pass whose GPU viewport is `viewport`.
fn clip_from_homogeneous_window(window: vec3<f32>, z: f32, viewport: PixelRect) -> vec4<f32> {
    let half_size = 0.5 * vec2<f32>(size_of(viewport));
    let center = vec2<f32>(viewport.first) + half_size;
    return vec4((window.xy - center * window.z) / half_size * vec2(1.0, -1.0), z, window.z);
}

// The pixel of the raster grid that a pixel of the render target shows. `View::grid_pixel` is the same.
fn grid_pixel(pixel: vec2<i32>) -> vec2<i32> {
#ifdef SHADE_SWITCHES
    let center = 2 * (pixel - view.output.first) + 1;
    return view.viewport.first + center * size_of(view.viewport) / (2 * size_of(view.output));
#else
    return pixel;
#endif
}

// Where a point of the raster grid is in the render target.
fn output_point(point: vec2<f32>) -> vec2<f32> {
#ifdef SHADE_SWITCHES
    let scale = vec2<f32>(size_of(view.output)) / vec2<f32>(size_of(view.viewport));
    return vec2<f32>(view.output.first) + (point - vec2<f32>(view.viewport.first)) * scale;
#else
    return point;
#endif
}
