// Totals over a band of the visibility buffer. A thread takes a run of pixels of one row, so that
// few of them meet at the atomics.

#import glassbox::{
    view::{SAMPLES, first_sample, view},
    visibility::{FIGHTS, samples_holding, visibility},
}

// Mirrors `Summary` in `summary.rs`, which documents the fields.
struct Summary {
    fragments_low: atomic<u32>,
    fragments_high: atomic<u32>,
    visible_samples: atomic<u32>,
    shaded: atomic<u32>,
    nearest: atomic<u32>,
    farthest_inverted: atomic<u32>,
}

@group(0) @binding(3) var<storage> overdraw: array<u32>;
@group(0) @binding(4) var<storage, read_write> summary: Summary;

const RUN: i32 = #{GROUP_SIZE};

@compute @workgroup_size(1, #{GROUP_SIZE})
fn summarize(@builtin(global_invocation_id) thread: vec3<u32>) {
    let start = view.band.first + vec2<i32>(thread.xy) * vec2(RUN, 1);
    if start.y > view.band.last.y {
        return;
    }
    var fragments = 0u;
    var visible_samples = 0u;
    var shaded = 0u;
    var extremes = vec2(0u);
    for (var x = start.x; x <= min(start.x + RUN - 1, view.band.last.x); x++) {
        let first = first_sample(vec2(x, start.y));
        var seen = vec4(0u);
        for (var index = 0u; index < SAMPLES; index++) {
            let winner = visibility[first + index];
            if winner.id != 0u {
                fragments += overdraw[first + index] & ~FIGHTS;
                visible_samples += 1u;
                shaded += u32(samples_holding(seen, winner.id) == 0u);
                seen = vec4(winner.id, seen.xyz);
                let key = bitcast<u32>(winner.depth);
                extremes = max(extremes, vec2(key, ~key));
            }
        }
    }
    if visible_samples != 0u {
        let carries = atomicAdd(&summary.fragments_low, fragments) > ~fragments;
        atomicAdd(&summary.fragments_high, u32(carries));
        atomicAdd(&summary.visible_samples, visible_samples);
        atomicAdd(&summary.shaded, shaded);
        atomicMax(&summary.nearest, extremes.x);
        atomicMax(&summary.farthest_inverted, extremes.y);
    }
}
