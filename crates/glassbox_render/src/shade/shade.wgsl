// Shading: once for each pixel and each triangle that won a sample of it.

#import glassbox::{
    assembly::{Link, link_of},
    calls::{BinTile, draw_in},
    color::color_of,
    interpolate::surface_at,
    twins::absorb_twins,
    vertex::triangle_by_id,
    view::{first_sample, grid_pixel, holds, pixel_at, view},
    visibility::{drawn_samples, ids_at, samples_holding, visibility},
}

fn shade(tile: BinTile, link: Link, id: u32, pixel: vec2<i32>) -> vec4<f32> {
    let draw = draw_in(tile, link.draw);
    return vec4(color_of(surface_at(triangle_by_id(link, draw, id), draw, pixel), draw), 1.0);
}

// What these samples of the target would hold together, if each were given `color`.
fn sum_over(samples: u32, color: vec4<f32>) -> vec4<f32> {
#ifdef FLOAT_TARGET
    return color * f32(countOneBits(samples));
#else
    return saturate(color) * f32(countOneBits(samples));
#endif
}

#ifdef AVERAGES_SAMPLES
// The target has one sample. It holds the mean of the background and the earlier bins, and this
// bin's samples are blended into that mean. The depth test has dropped the empty pixels.
@fragment
fn fragment(tile: BinTile) -> @location(0) vec4<f32> {
    let pixel = grid_pixel(pixel_at(tile.position.xy));
    let ids = ids_at(first_sample(pixel));
    var pending = drawn_samples(ids);
    var sum = vec3(0.0);
    var own = 0u;
    var later = 0u;
    loop {
        let id = ids[firstTrailingBit(pending)];
        let link = link_of(id);
        var samples = samples_holding(ids, id);
        if link.bin == tile.bin {
            let draw = draw_in(tile, link.draw);
            var surface = surface_at(triangle_by_id(link, draw, id), draw, pixel);
            samples = absorb_twins(&surface, samples, select(0u, pending, own == 0u), ids, link, draw, pixel);
            sum += sum_over(samples, vec4(color_of(surface, draw), 1.0)).rgb;
            own |= samples;
        }
        later |= select(0u, samples, link.bin > tile.bin);
        pending &= ~samples;
        if pending == 0u { break; }
    }
    if own == 0u {
        discard;
    }
    let count = f32(countOneBits(own));
    return vec4(sum / count, count / f32(4u - countOneBits(later)));
}
#else ifdef ONLY_BIN
struct Shaded {
    @location(0) color: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(tile: BinTile) -> Shaded {
    let pixel = grid_pixel(pixel_at(tile.position.xy));
    let winner = visibility[first_sample(pixel)];
    var color = vec4(0.0);
    if winner.id != 0u {
        color = shade(tile, link_of(winner.id), winner.id, pixel);
    } else {
        discard;
    }
    return Shaded(color, winner.depth);
}
#else if SAMPLES == 1
@fragment
fn fragment(tile: BinTile) -> @location(0) vec4<f32> {
    let pixel = grid_pixel(pixel_at(tile.position.xy));
    let id = ids_at(first_sample(pixel)).x;
    var link: Link;
    if id != 0u {
        link = link_of(id);
    }
    // Metal and Direct3D want a function to end in a return, even after a discard.
    var color = vec4(0.0);
    if id != 0u && link.bin == tile.bin {
        color = shade(tile, link, id, pixel);
    } else {
        discard;
    }
    return color;
}
#else
struct Shaded {
    @location(0) color: vec4<f32>,
    @builtin(sample_mask) samples: u32,
}

// A shader writes one colour, so the bin's samples all get the mean of its triangles. Resolving
// the pixel then gives what it would with each colour in its own samples. That fails where Bevy then
// draws over some of them, so there the tile is drawn in four layers, each with one triangle.
@fragment
fn fragment(tile: BinTile) -> Shaded {
    let pixel = grid_pixel(pixel_at(tile.position.xy));
    let ids = ids_at(first_sample(pixel));
    var pending = drawn_samples(ids);
    if holds(view.overlaid, pixel_at(tile.position.xy)) {
        let own = samples_holding(ids, ids[tile.layer]);
        pending &= select(0u, own, firstTrailingBit(own) == tile.layer);
    }
    var shaded = Shaded(vec4(0.0), 0u);
    loop {
        let id = ids[firstTrailingBit(pending | 8u)];
        let samples = samples_holding(ids, id) & pending;
        pending &= ~samples;
        let link = link_of(max(id, 1u));
        if (samples != 0u) & (link.bin == tile.bin) {
            shaded.color += sum_over(samples, shade(tile, link, id, pixel));
            shaded.samples |= samples;
        }
        if pending == 0u { break; }
    }
    shaded.color /= f32(max(countOneBits(shaded.samples), 1u));
    return shaded;
}
#endif
