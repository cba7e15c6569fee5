#define_import_path glassbox::pyramids

// The depth pyramid: for squares of 8, 32, 128 and 512 pixels, the least depth that any of their
// samples holds. `cull/occlusion.rs` sizes the buffer, in which a bit for each link follows it.

#import glassbox::view::{size_of, view}

const LEVELS: u32 = 4u;

fn cell_shift(level: u32) -> vec2<u32> {
    return vec2(3u + 2u * level);
}

fn cells_across(level: u32) -> vec2<u32> {
    return (vec2<u32>(size_of(view.band) - 1) >> cell_shift(level)) + 1u;
}

fn cells_in(level: u32) -> u32 {
    return cells_across(level).x * cells_across(level).y;
}

fn level_start(level: u32) -> u32 {
    return dot(vec4(cells_in(0u), cells_in(1u), cells_in(2u), cells_in(3u)), vec4<u32>(vec4(0u, 1u, 2u, 3u) < vec4(level)));
}

fn cell_index(level: u32, cell: vec2<u32>) -> u32 {
    return level_start(level) + cell.y * cells_across(level).x + cell.x;
}
