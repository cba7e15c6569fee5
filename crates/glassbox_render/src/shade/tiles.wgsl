// The vertex shader of the passes that run once for each bin, over that bin's tiles.

#import glassbox::{calls::{BinTile, bin_tile}, full_screen::covering_corner, view::{clip_from_homogeneous_window, view}}

@group(#{GLASSBOX_GROUP}) @binding(3) var<storage> tile_lists: array<u32>;

#ifdef ONLY_BIN
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> BinTile {
    return bin_tile(covering_corner(index), 0u, 0u);
}
#else
// Two triangles for each tile in a bin's list. The draw starts at that list's first vertex.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) layer: u32) -> BinTile {
    let entry = index / 6u;
    let tile = vec2(tile_lists[entry] & 0xffffu, tile_lists[entry] >> 16u);
    let corner = (vec2(0x32u, 0x2cu) >> vec2(index % 6u)) & vec2(1u);
    var pixel = min(view.band_output.first + vec2<i32>((tile + corner) << vec2(view.tile_shift)), view.band_output.last + 1);
    if layer > 0u {
        pixel = clamp(pixel, view.overlaid.first, view.overlaid.last + 1);
    }
    return bin_tile(
        clip_from_homogeneous_window(vec3(vec2<f32>(pixel), 1.0), 0.0, view.output),
        entry / (view.tile_grid.x * view.tile_grid.y),
        layer,
    );
}
#endif
