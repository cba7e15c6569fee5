#define_import_path glassbox::visibility

// The finished visibility buffer, for the passes that only read it.

struct Winner {
    // 0 where nothing was drawn.
    id: u32,
    depth: f32,
}

// The top bit of a sample's count of fragments, set where one of them fights with the winner.
const FIGHTS: u32 = 0x80000000u;

@group(#{GLASSBOX_GROUP}) @binding(2) var<storage> visibility: array<Winner>;

// The id at each sample of a pixel. With one sample, the other three are 0.
fn ids_at(first: u32) -> vec4<u32> {
#if SAMPLES == 4
    return vec4(visibility[first].id, visibility[first + 1u].id, visibility[first + 2u].id, visibility[first + 3u].id);
#else
    return vec4(visibility[first].id, 0u, 0u, 0u);
#endif
}

// A bit for each of the samples that hold `id`.
fn samples_holding(ids: vec4<u32>, id: u32) -> u32 {
    return dot(vec4<u32>(ids == vec4(id)), vec4(1u, 2u, 4u, 8u));
}

// A bit for each of the samples that hold a triangle.
fn drawn_samples(ids: vec4<u32>) -> u32 {
    return samples_holding(ids, 0u) ^ 0xfu;
}
