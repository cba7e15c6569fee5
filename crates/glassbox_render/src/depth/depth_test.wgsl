#define_import_path glassbox::depth_test

// The depth test. Each sample of the visibility buffer keeps the greatest `depth << 32 | id` that
// reaches it. Depth is reversed, so that is the nearest fragment, and of two at the same depth the
// one submitted later, whatever order the GPU runs them in.

#import glassbox::rounds::this_round

#ifdef ATOMICS_64_BIT
@group(0) @binding(3) var<storage, read_write> visibility: array<atomic<u64>>;
#else
struct Winner {
    id: atomic<u32>,
    depth: atomic<u32>,
}

@group(0) @binding(3) var<storage, read_write> visibility: array<Winner>;
#endif

#ifdef INSTRUMENTED
@group(0) @binding(4) var<storage, read_write> overdraw: array<atomic<u32>>;
#endif

// Floats from 0 to 1 are in the same order as their bits. Minus zero is not.
fn depth_key(depth: f32) -> u32 {
    return bitcast<u32>(saturate(depth)) & 0x7fffffffu;
}

fn write_fragment(index: u32, depth: f32, id: u32) {
    let key = depth_key(depth);
#ifdef ATOMICS_64_BIT
    atomicMax(&visibility[index], (u64(key) << 32u) | u64(id));
#else
    // The scene is drawn twice: to find each sample's depth, then to find who is at that depth.
    // One pipeline does both, so that it works out the same depth both times.
    if this_round.writes_ids == 0u {
        atomicMax(&visibility[index].depth, key);
        return;
    }
    if atomicLoad(&visibility[index].depth) == key {
        atomicMax(&visibility[index].id, id);
    }
#endif
#ifdef INSTRUMENTED
    atomicAdd(&overdraw[index], 1u);
#endif
}
