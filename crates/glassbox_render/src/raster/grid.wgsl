#define_import_path glassbox::grid

// The sub-pixel grid. Corners are snapped to 1/256 of a pixel, as GPUs snap them. From there on
// coverage is worked in integers, exactly, so neighbouring triangles neither overlap nor leave gaps.

#import glassbox::view::{PixelRect, nearest_integer, view}

const SUBPIXEL_BITS: u32 = 8u;
const PIXEL: i32 = 256;

// Where the samples lie in a pixel: its centre, or the standard pattern of Vulkan, Metal and Direct3D.
// None is nearer to a side of its pixel than NEAREST_SAMPLE.
#if SAMPLES == 4
const NEAREST_SAMPLE: i32 = 32;

fn sample_offset(index: u32) -> vec2<i32> {
    // A byte to a sample: x is 96, 224, 32, 160 and y is 32, 96, 160, 224.
    return vec2<i32>((vec2(0xa020e060u, 0xe0a06020u) >> vec2(8u * index)) & vec2(0xffu));
}
#else
const NEAREST_SAMPLE: i32 = 128;

fn sample_offset(index: u32) -> vec2<i32> {
    return vec2(128);
}
#endif

struct Corner {
    // In sub-pixels, y down. The guard band keeps the difference of two within 2^23.
    position: vec2<i32>,
    depth: f32,
}

// The perspective divide, the viewport transform and the snap.
fn snap(clip: vec4<f32>) -> Corner {
    let ndc = clip.xyz * (1.0 / clip.w);
    let scale = vec2(view.window_from_ndc[0].x, view.window_from_ndc[1].y) * f32(PIXEL);
    let center = vec2<i32>(view.window_from_ndc[3].xy * f32(PIXEL));
    var position = center + nearest_integer(ndc.xy * scale);
#ifdef RASTER_SWITCHES
    position = (position + view.snap_step / 2) & vec2(-view.snap_step);
#endif
    return Corner(position, ndc.z);
}

// From sub-pixels.
fn in_pixels(position: vec2<i32>) -> vec2<f32> {
    return vec2<f32>(position) / f32(PIXEL);
}

// In sub-pixels.
fn sample_position(pixel: vec2<i32>, index: u32) -> vec2<i32> {
    return pixel * PIXEL + sample_offset(index);
}

// The pixels that may have a sample within the box around three points. Often there are none.
// A shift rounds down, so this is the first pixel whose last sample is not before the box, and the
// last whose first sample is not past it.
fn pixel_bounds(a: vec2<i32>, b: vec2<i32>, c: vec2<i32>) -> PixelRect {
    return PixelRect(
        (min(a, min(b, c)) + NEAREST_SAMPLE - 1) >> vec2(SUBPIXEL_BITS),
        (max(a, max(b, c)) - NEAREST_SAMPLE) >> vec2(SUBPIXEL_BITS),
    );
}

// The edge function: twice the signed area of the triangle a, b, p. It is positive where p lies
// to the right of a -> b on the screen. i32 holds it for points up to 127 pixels apart.
fn edge(a: vec2<i32>, b: vec2<i32>, p: vec2<i32>) -> i32 {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// The edge function for points any distance apart, with its sign and its zero exact.
//
// The products reach 2^46, so in f32 the result is off by less than 2^24. Far from zero that is
// harmless. Near zero the true value fits in i32, whose wrapping arithmetic has kept all its bits.
fn wide_edge(a: vec2<i32>, b: vec2<i32>, p: vec2<i32>) -> f32 {
    let along = vec2<f32>(b - a);
    let towards = vec2<f32>(p - a);
    let estimate = along.x * towards.y - along.y * towards.x;
    return select(estimate, f32(edge(a, b, p)), abs(estimate) < 0x1p30);
}
