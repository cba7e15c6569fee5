#define_import_path glassbox::depth_key

// From a fragment's depth to the number that the depth test compares. The greatest key wins.

#import glassbox::{draws::{BIASED, Draw, has}, fade::fade_level, view::view}

// `view.depth_test`
const FARTHEST: u32 = 1u;
const OFF: u32 = 2u;

const BITS_OF_ONE: u32 = 0x3f800000u;

// What all the fragments of one triangle carry to the depth test.
struct Stamp {
    id: u32,
    depth_offset: f32,
    fade: i32,
}

fn stamp_of(draw: Draw, id: u32, corners: mat3x4<f32>) -> Stamp {
    var offset = 0.0;
    if has(draw, BIASED) {
        // As on a GPU, a material's bias counts the steps of a float at the triangle's nearest corner.
        let rows = transpose(corners);
        let depths = select(vec3(1.0), saturate(rows[2] / rows[3]), rows[3] > vec3(0.0));
        let power_of_two = bitcast<f32>(bitcast<u32>(max(depths.x, max(depths.y, depths.z))) & 0x7f800000u);
        offset = draw.depth_bias * power_of_two * 0x1p-23f;
    }
    return Stamp(id, offset, fade_level(draw));
}

// What a depth buffer of the view's format and direction holds for `depth`.
fn stored_depth(depth: f32) -> f32 {
    var stored = saturate(depth);
#ifdef RASTER_SWITCHES
    stored = select(stored, 1.0 - stored, view.depth_is_forward != 0u);
    stored = select(stored, round(stored * view.depth_steps) / view.depth_steps, view.depth_steps > 0.0);
#endif
    return stored;
}

fn key_of(depth: f32) -> u32 {
    // Floats from 0 to 1 are in the same order as their bits. Minus zero is not.
    var key = bitcast<u32>(stored_depth(depth)) & 0x7fffffffu;
#ifdef RASTER_SWITCHES
    let least_wins = (view.depth_is_forward != 0u) != (view.depth_test == FARTHEST);
    key = select(key, BITS_OF_ONE - key, least_wins);
    key = select(key, 0u, view.depth_test == OFF);
#endif
    return key;
}

// Whether two depths are too close for rounding to leave their order alone.
fn are_fighting(a: f32, b: f32) -> bool {
    return (stored_depth(a) == stored_depth(b)) | (abs(a - b) <= max(a, b) * 0x1p-19f);
}
