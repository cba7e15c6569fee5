#define_import_path glassbox::tiny

// A faster loop for the smallest triangles at four samples. It draws just what `draw_small` in
// `fragments.wgsl` would, so read that first.

#import glassbox::{
    coverage::{ScreenTriangle, covers, depth_at, edges_at},
    depth_key::Stamp,
    depth_test::write_fragment,
    grid::sample_position,
    view::{PixelRect, SAMPLES, next_in, pixel_at, size_of},
}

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
