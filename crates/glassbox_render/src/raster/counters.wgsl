#define_import_path glassbox::counters

// Counts for the probes. They follow the four fates, in the order of `Counter` in `counter.rs`.

#import glassbox::rounds::this_round

const CUT: u32 = 4u;
const BY_HARDWARE: u32 = 5u;
const INSTANCES_CULLED: u32 = 6u;
const CLUSTERS_CULLED: u32 = 7u;
const CLUSTERS_OCCLUDED: u32 = 8u;

#ifdef INSTRUMENTED
@group(0) @binding(5) var<storage, read_write> counters: array<atomic<u32>>;
#endif

fn count_always(counter: u32, amount: u32) {
#ifdef INSTRUMENTED
    if amount != 0u {
        atomicAdd(&counters[counter], amount);
    }
#endif
}

fn count(counter: u32, amount: u32) {
    count_always(counter, amount * this_round.counts_triangles);
}
