// Copies depth from the visibility buffer to the view's depth texture. On the way it notes which
// shading bins each tile of the screen holds.

#import glassbox::{
    assembly::link_of,
    bins::note_bin,
    view::{first_sample, grid_pixel, pixel_at},
    visibility::visibility,
}

fn resolve(position: vec2<f32>, index: u32) -> f32 {
    let pixel = pixel_at(position);
    let winner = visibility[first_sample(grid_pixel(pixel)) + index];
    if winner.id != 0u {
        note_bin(link_of(winner.id).bin, pixel);
    }
    return winner.depth;
}

#if SAMPLES == 1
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
