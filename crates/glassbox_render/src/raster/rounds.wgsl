#define_import_path glassbox::rounds

// Mirrors `RoundUniform` in `raster/rounds.rs`, which documents the fields.
struct Round {
    first_link: u32,
    link_count: u32,
    writes_ids: u32,
    counts_triangles: u32,
    capacity: u32,
    phase: u32,
}

// `this_round.phase`
const GUESSED: u32 = 1u;
const TESTED: u32 = 2u;
const ONLY_COUNTED: u32 = 3u;

@group(#{GLASSBOX_GROUP}) @binding(2) var<uniform> this_round: Round;

// The queues of triangle ids share one buffer. Two grow from the two ends of its first part.
fn from_back(slot: u32) -> u32 {
    return this_round.capacity - 1u - slot;
}

// Strokes have the second part, and the masked bins share what follows.
fn stroke_slot(slot: u32) -> u32 {
    return this_round.capacity + slot;
}
