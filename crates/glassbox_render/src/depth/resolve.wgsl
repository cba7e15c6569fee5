// Copies depth from the visibility buffer to the view's depth texture. On the way it notes which
// shading bins each tile of the screen holds.

#import glassbox::{
    assembly::{CLUSTER_SIZE, link_of},
    bins::note_bin,
    view::{first_sample, grid_pixel, pixel_at},
    visibility::{drawn_samples, ids_at, samples_holding, visibility},
}

// Returns whether the pixel holds anything. Samples that share a link are looked up once.
fn note_bins(pixel: vec2<i32>) -> bool {
    let ids = ids_at(first_sample(grid_pixel(pixel)));
    let links = (ids - 1u) / CLUSTER_SIZE;
    var pending = drawn_samples(ids);
    let is_drawn = pending != 0u;
    if is_drawn {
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
    return is_drawn;
}

fn resolve(pixel: vec2<i32>, index: u32) -> f32 {
    if index == 0u {
        note_bins(pixel);
    }
    return visibility[first_sample(grid_pixel(pixel)) + index].depth;
}

#ifdef AVERAGES_SAMPLES
// Nothing is drawn after this view's shading, so its depth only tells that which pixels to skip.
// Tiles lie at depth 0.
@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @builtin(frag_depth) f32 {
    return f32(!note_bins(pixel_at(position.xy)));
}
#else if SAMPLES == 1
@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @builtin(frag_depth) f32 {
    return resolve(pixel_at(position.xy), 0u);
}
#else
@fragment
fn fragment(@builtin(position) position: vec4<f32>, @builtin(sample_index) index: u32) -> @builtin(frag_depth) f32 {
    return resolve(pixel_at(position.xy), index);
}
#endif
