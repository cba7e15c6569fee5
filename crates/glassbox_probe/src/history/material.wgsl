// What only a fragment shader can add to the ledger: the mask's verdict, and the lighting's terms.
// It is drawn once for each bin, on a square with a pixel for each entry.

#import glassbox::{
    assembly::link_of,
    color::terms_of,
    draws::{MASKED, has, load_draw},
    full_screen::covering_corner,
    interpolate::surface_at,
    ledgers::{HAS_TERMS, MASKED_OUT, ledger},
    vertex::triangle_by_id,
}

#ifdef BEVY_MATERIAL
#import glassbox::bevy_material::is_masked_out
#endif

const SIDE: u32 = 32u;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) bin: u32,
}

// One triangle that covers the square. A bin's draw starts at three times its number.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    return Corner(covering_corner(index % 3u), index / 3u);
}

@fragment
fn fragment(in: Corner) {
    let place = u32(in.position.y) * SIDE + u32(in.position.x);
    let id = ledger.entries[place].id;
    if id == 0u {
        return;
    }
    let link = link_of(id);
    if link.bin != in.bin {
        return;
    }
    let draw = load_draw(link.draw);
    let surface = surface_at(triangle_by_id(link, draw, id), draw, ledger.pixel);
    if ledger.entries[place].won != 0u {
        ledger.entries[place].parts = terms_of(surface, draw);
        ledger.entries[place].notes |= HAS_TERMS;
    }
#ifdef BEVY_MATERIAL
    if has(draw, MASKED) && is_masked_out(surface, draw) {
        ledger.entries[place].notes |= MASKED_OUT;
    }
#endif
}
