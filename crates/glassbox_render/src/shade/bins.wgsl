#define_import_path glassbox::bins

// A bin is the meshes that share a shading pipeline and a bind group. Each bin lists the tiles of
// the screen that it shows in, and is shaded there only.

#import glassbox::view::view

struct DrawArguments {
    vertex_count: atomic<u32>,
    instance_count: u32,
    first_vertex: u32,
    first_instance: u32,
}

@group(0) @binding(3) var<storage, read_write> tile_lists: array<u32>;
// A bit for each bin and tile.
@group(0) @binding(4) var<storage, read_write> listed: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> bin_draws: array<DrawArguments>;

fn note_bin(bin: u32, pixel: vec2<i32>) {
    let tile = vec2<u32>(pixel - view.band_output.first) >> vec2(view.tile_shift);
    let list = bin * view.tile_grid.x * view.tile_grid.y;
    let entry = list + tile.y * view.tile_grid.x + tile.x;
    let bit = 1u << (entry % 32u);
    // Nearly every pixel finds the bit set, and a load is much cheaper than a write.
    if (atomicLoad(&listed[entry / 32u]) & bit) != 0u {
        return;
    }
    if (atomicOr(&listed[entry / 32u], bit) & bit) == 0u {
        let place = atomicAdd(&bin_draws[bin].vertex_count, 6u) / 6u;
        tile_lists[list + place] = tile.x | (tile.y << 16u);
    }
}
