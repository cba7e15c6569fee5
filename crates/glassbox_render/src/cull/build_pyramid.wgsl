// Fills the depth pyramid from what has been drawn so far. A thread takes a square of 8 pixels.

#import glassbox::{
    pyramids::{LEVELS, cell_index, cell_shift, cells_across},
    view::{SAMPLES, STRIP, first_sample, view},
    visibility::visibility,
}

// The bits of each depth are inverted, so that a cleared buffer is the right start for a minimum.
@group(0) @binding(3) var<storage, read_write> occlusion: array<atomic<u32>>;

@compute @workgroup_size(#{GROUP_SIZE})
fn build_pyramid(@builtin(global_invocation_id) thread: vec3<u32>) {
    if thread.x >= cells_across(0u).x {
        return;
    }
    let within = thread.xy << cell_shift(0u);
    let first = view.band.first + vec2<i32>(within);
    let last = min(first + 7, view.band.last);
    let samples = u32(last.x - first.x + 1) * SAMPLES;
    var least = 1.0;
    // One empty sample settles it.
    for (var y = first.y; y <= last.y && least > 0.0; y++) {
        let row = first_sample(vec2(first.x, y));
        for (var index = 0u; index < samples; index++) {
            least = min(least, visibility[row + index / SAMPLES * SAMPLES * STRIP + index % SAMPLES].depth);
        }
    }
    for (var level = 0u; level < LEVELS; level++) {
        atomicMax(&occlusion[cell_index(level, within >> cell_shift(level))], ~bitcast<u32>(least));
    }
}
