#define_import_path glassbox::depth_test

// The depth test. Each sample of the visibility buffer keeps the greatest `key << 32 | id` that
// reaches it. Depth is reversed, so that is the nearest fragment, and of two at the same depth the
// one submitted later, whatever order the GPU runs them in.

#import glassbox::{
    clip::is_in_volume,
    depth_key::{Stamp, are_fighting, key_of},
    draws::CROSSFADES,
    fade::is_faded,
    grid::{in_pixels, sample_position},
    rounds::this_round,
    view::{first_sample, view},
    visibility::{FIGHTS, Winner},
}

#ifdef MARKS_FIGHTS
@group(#{GLASSBOX_GROUP}) @binding(3) var<storage, read_write> winners: array<Winner>;
#else ifdef ATOMICS_64_BIT
@group(#{GLASSBOX_GROUP}) @binding(3) var<storage, read_write> winners: array<atomic<u64>>;
#else
struct AtomicWinner {
    id: atomic<u32>,
    key: atomic<u32>,
}

@group(#{GLASSBOX_GROUP}) @binding(3) var<storage, read_write> winners: array<AtomicWinner>;
#endif

#ifdef INSTRUMENTED
@group(#{GLASSBOX_GROUP}) @binding(4) var<storage, read_write> overdraw: array<atomic<u32>>;
#endif

// `view.fence`
const NO_FENCE: u32 = 0u;
const NEAR_PLANE: u32 = 1u;

// An outside view can leave out what lies beyond the clip volume of the camera that it shows.
fn is_fenced_off(pixel: vec2<i32>, index: u32, depth: f32) -> bool {
#ifdef OUTSIDE_VIEW
    let clip = view.subject_from_window * vec4(in_pixels(sample_position(pixel, index)), depth, 1.0);
    let is_inside = select(is_in_volume(clip, view.judge_sides), clip.z <= clip.w, view.fence == NEAR_PLANE);
    return (view.fence != NO_FENCE) & !is_inside;
#else
    return false;
#endif
}

fn write_fragment(stamp: Stamp, pixel: vec2<i32>, index: u32, unbiased_depth: f32) {
    let may_fade = (#{FLAGS_OF_SOME}u & CROSSFADES) != 0u;
    if (may_fade && is_faded(stamp.fade, pixel)) || is_fenced_off(pixel, index, unbiased_depth) {
        return;
    }
    let place = first_sample(pixel) + index;
    let depth = unbiased_depth + stamp.depth_offset;
    let key = key_of(depth);
#ifdef MARKS_FIGHTS
    // The scene is drawn once more, against the finished buffer.
    if winners[place].id != stamp.id && are_fighting(winners[place].depth, depth) {
        atomicOr(&overdraw[place], FIGHTS);
    }
#else
#ifdef ATOMICS_64_BIT
    atomicMax(&winners[place], (u64(key) << 32u) | u64(stamp.id));
#else
    // The scene is drawn twice: to find each sample's depth, then to find who is at that depth.
    // One pipeline does both, so that it works out the same depth both times.
    if this_round.writes_ids == 0u {
        atomicMax(&winners[place].key, key);
        return;
    }
    if atomicLoad(&winners[place].key) == key {
        atomicMax(&winners[place].id, stamp.id);
    }
#endif
#ifdef INSTRUMENTED
    atomicAdd(&overdraw[place], 1u);
#endif
#endif
}
