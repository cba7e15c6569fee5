#define_import_path glassbox::calls

// What is the same for a whole draw call, and so need not be loaded for each pixel.

#import glassbox::draws::{Draw, DrawCells, draw_from, load_draw, load_draw_cells}

// Mirrors `Call` in `shade/bins.rs`.
struct Call {
    material_slot: u32,
    draw: u32,
}

@group(#{GLASSBOX_GROUP}) @binding(5) var<uniform> this_call: Call;

fn in_this_call(draw: Draw) -> Draw {
    var same = draw;
#ifdef ONE_MATERIAL
    same.material_slot = this_call.material_slot;
#endif
    return same;
}

// What the corners of a bin's tile hand to its pixels.
struct BinTile {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) bin: u32,
    @location(1) @interpolate(flat) layer: u32,
#ifdef ONE_DRAW
    @location(2) @interpolate(flat) mesh: vec4<u32>,
    @location(3) @interpolate(flat) more: vec4<u32>,
    @location(4) @interpolate(flat) row_x: vec4<f32>,
    @location(5) @interpolate(flat) row_y: vec4<f32>,
    @location(6) @interpolate(flat) row_z: vec4<f32>,
    @location(7) @interpolate(flat) base_color: vec4<f32>,
    @location(8) @interpolate(flat) uv_scale: vec4<f32>,
    @location(9) @interpolate(flat) texels: vec4<f32>,
    @location(10) @interpolate(flat) morph_count: u32,
#endif
}

fn bin_tile(position: vec4<f32>, bin: u32, layer: u32) -> BinTile {
#ifdef ONE_DRAW
    let cells = load_draw_cells(this_call.draw);
    return BinTile(
        position, bin, layer, cells.mesh, cells.more, cells.rows[0], cells.rows[1], cells.rows[2],
        cells.looks[0], cells.looks[1], cells.looks[2], cells.morph_count,
    );
#else
    return BinTile(position, bin, layer);
#endif
}

// Draw number `index`, which must be of the tile's bin, as far as shading needs it.
fn draw_in(tile: BinTile, index: u32) -> Draw {
#ifdef ONE_DRAW
    return in_this_call(draw_from(DrawCells(
        tile.mesh, tile.more, mat3x4(tile.row_x, tile.row_y, tile.row_z), vec4(0u),
        mat4x4(tile.base_color, tile.uv_scale, tile.texels, vec4(0.0)), tile.morph_count,
    )));
#else
    return in_this_call(load_draw(index));
#endif
}
