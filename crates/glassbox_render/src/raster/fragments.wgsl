#define_import_path glassbox::fragments

// The compute rasterizer's inner loops: test each sample, and send those inside to the depth test.

#import glassbox::{
    coverage::{ScreenTriangle, covers, depth_at, edges_at},
    depth_key::Stamp,
    depth_test::write_fragment,
    grid::{in_pixels, sample_position},
    strokes::{Stroke, sample_stroke},
    view::{PixelRect, SAMPLES, intersect, pixel_at, size_of, view},
}

fn draw_sample(t: ScreenTriangle, stamp: Stamp, pixel: vec2<i32>, index: u32, is_small: bool) {
    let edges = edges_at(t, sample_position(pixel, index), is_small);
    if covers(t, edges) {
        write_fragment(stamp, pixel, index, depth_at(t, edges));
    }
}

// Not a loop: lavapipe stops a shader after 65,535 iterations of all its loops together.
fn draw_pixel(t: ScreenTriangle, stamp: Stamp, pixel: vec2<i32>, is_small: bool) {
    draw_sample(t, stamp, pixel, 0u, is_small);
#if SAMPLES == 4
    draw_sample(t, stamp, pixel, 1u, is_small);
    draw_sample(t, stamp, pixel, 2u, is_small);
    draw_sample(t, stamp, pixel, 3u, is_small);
#endif
}

// One loop over a box, not two: threads that run in step then wait for the largest area among them,
// rather than for the largest width times the largest height.
fn next_in(box: PixelRect, pixel: vec2<i32>) -> vec2<i32> {
    return select(pixel + vec2(1, 0), vec2(box.first.x, pixel.y + 1), pixel.x == box.last.x);
}

#if SAMPLES == 4
fn covered_bit(t: ScreenTriangle, pixel: vec2<i32>, index: u32) -> u32 {
    return u32(covers(t, edges_at(t, sample_position(pixel, index), true))) << index;
}

// A bit for each sample of the pixel.
fn covered_bits(t: ScreenTriangle, pixel: vec2<i32>) -> u32 {
    return covered_bit(t, pixel, 0u) | covered_bit(t, pixel, 1u) | covered_bit(t, pixel, 2u) | covered_bit(t, pixel, 3u);
}

// In a box of more pixels than this, threads cover the same samples often enough.
const TINY: i32 = 96;

// Threads that run in step seldom cover the same sample of their tiny boxes, and all wait while one
// writes. So each first finds its own samples, up to a word of them, and then they all write together.
fn draw_tiny(t: ScreenTriangle, stamp: Stamp, box: PixelRect) {
    let width = size_of(box).x;
    var next = box.first;
    var passed = 0;
    loop {
        var found = 0u;
        var shift = 0u;
        loop {
            found |= covered_bits(t, next) << shift;
            shift += SAMPLES;
            next = next_in(box, next);
            if (shift == 32u) | (next.y > box.last.y) { break; }
        }
        while found != 0u {
            let bit = firstTrailingBit(found);
            let number = passed + i32(bit / SAMPLES);
            let row = pixel_at(vec2((f32(number) + 0.5) * (1.0 / f32(width)))).y;
            let pixel = box.first + vec2(number - row * width, row);
            write_fragment(stamp, pixel, bit % SAMPLES, depth_at(t, edges_at(t, sample_position(pixel, bit % SAMPLES), true)));
            found &= found - 1u;
            if found == 0u { break; }
        }
        passed += i32(32u / SAMPLES);
        if next.y > box.last.y { break; }
    }
}
#endif

// `box` is not empty.
fn draw_small(t: ScreenTriangle, stamp: Stamp, box: PixelRect) {
#if SAMPLES == 4
    if size_of(box).x * size_of(box).y <= TINY {
        draw_tiny(t, stamp, box);
        return;
    }
#endif
    var pixel = box.first;
    loop {
        draw_pixel(t, stamp, pixel, true);
        pixel = next_in(box, pixel);
        if pixel.y > box.last.y { break; }
    }
}

fn draw_stroke_sample(stroke: Stroke, stamp: Stamp, pixel: vec2<i32>, index: u32) {
    let found = sample_stroke(stroke, in_pixels(sample_position(pixel, index)));
    if found.covered {
        write_fragment(stamp, pixel, index, found.depth);
    }
}

fn draw_stroke_pixel(stroke: Stroke, stamp: Stamp, pixel: vec2<i32>) {
    draw_stroke_sample(stroke, stamp, pixel, 0u);
#if SAMPLES == 4
    draw_stroke_sample(stroke, stamp, pixel, 1u);
    draw_stroke_sample(stroke, stamp, pixel, 2u);
    draw_stroke_sample(stroke, stamp, pixel, 3u);
#endif
}

// Walks along a stroke's longer axis, here called x, and tests only the pixels near its line. Of
// the columns that it reaches, this draws those from `first` to `last` by `step`.
fn draw_stroke(stroke: Stroke, stamp: Stamp, first: i32, last: i32, step: i32) {
    let reached = PixelRect(
        pixel_at(min(stroke.start, stroke.end) - stroke.radius),
        pixel_at(max(stroke.start, stroke.end) + stroke.radius),
    );
    let bounds = intersect(reached, intersect(view.scissor, view.band));
    let along = stroke.end - stroke.start;
    let is_steep = abs(along.y) > abs(along.x);
    let low = select(bounds.first, bounds.first.yx, is_steep);
    let high = select(bounds.last, bounds.last.yx, is_steep);
    let start = select(stroke.start, stroke.start.yx, is_steep);
    let run = select(along, along.yx, is_steep);
    let slope = select(run.y / run.x, 0.0, run.x == 0.0);
    let reach = stroke.radius * sqrt(1.0 + slope * slope) + 0.5 * abs(slope) + 0.01;

    let last_column = select(low.x - 1, min(high.x, low.x + last), stroke.exists);
    for (var x = low.x + first; x <= last_column; x += step) {
        let rows = pixel_at(start.y + (f32(x) + 0.5 - start.x) * slope + vec2(-reach, reach));
        for (var y = max(rows.x, low.y); y <= min(rows.y, high.y); y++) {
            draw_stroke_pixel(stroke, stamp, select(vec2(x, y), vec2(y, x), is_steep));
        }
    }
}
