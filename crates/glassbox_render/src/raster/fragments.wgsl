#define_import_path glassbox::fragments

// The compute rasterizer's inner loops: test each sample, and send those inside to the depth test.

#import glassbox::{
    coverage::{ScreenTriangle, covers, depth_at, edges_at},
    depth_key::Stamp,
    depth_test::write_fragment,
    grid::{in_pixels, sample_position},
    strokes::{Stroke, sample_stroke},
    tiny::{TINY, draw_tiny},
    view::{PixelRect, intersect, next_in, pixel_at, size_of, view},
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

// The textbook rasterizer: try every pixel of the triangle's box, which is not empty.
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
