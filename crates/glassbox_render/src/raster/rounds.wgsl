#define_import_path glassbox::rounds

// Mirrors `RoundUniform` in `raster/rounds.rs`, which documents the fields.
struct Round {
    first_link: u32,
    link_count: u32,
    writes_ids: u32,
    counts_triangles: u32,
}

@group(0) @binding(2) var<uniform> this_round: Round;
