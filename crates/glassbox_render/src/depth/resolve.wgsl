// Copies depth from the visibility buffer to the view's depth texture. On the way it notes which
// shading bins each tile of the screen holds.

#import glassbox::{
    assembly::{CLUSTER_SIZE, link_of},
    bins::note_bin,
    view::{first_sample, grid_pixel, pixel_at},
    visibility::{drawn_samples, ids_at, samples_holding, visibility},
}

fn resolve(position: vec2<f32>, index: u32) -> f32 {
    let pixel = pixel_at(position);
    let winner = visibility[first_sample(grid_pixel(pixel)) + index];
    if winner.id != 0u {
        note_bin(link_of(winner.id).bin, pixel);
    }
    return winner.depth;
}

#ifdef AVERAGES_SAMPLES
// Nothing is drawn after this view's shading, so its depth only tells that which pixels to skip.
@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @builtin(frag_depth) f32 {
    let pixel = pixel_at(position.xy);
    let ids = ids_at(first_sample(grid_pixel(pixel)));
    let links = (ids - 1u) / CLUSTER_SIZE;
    var pending = drawn_samples(ids);
    let is_empty = pending == 0u;
    if !is_empty {
        loop {
            let index = firstTrailingBit(pending);
            note_bin(link_of(ids[index]).bin, pixel);
#ifdef SKIPS_LINKS
            pending = 0u;
#else
            pending &= ~samples_holding(links, links[index]);
#endif
            if pending == 0u { break; }
        }
    }
    // Tiles lie at depth 0.
    return f32(is_empty);
}
#else if SAMPLES == 1
@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @builtin(frag_depth) f32 {
    return resolve(position.xy, 0u);
}
#else
@fragment
fn fragment(@builtin(position) position: vec4<f32>, @builtin(sample_index) index: u32) -> @builtin(frag_depth) f32 {
    return resolve(position.xy, index);
}
#endif
