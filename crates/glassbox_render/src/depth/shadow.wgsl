// Copies depth from the visibility buffer to a shadow map.

#import glassbox::{view::{first_sample, pixel_at}, visibility::visibility}

// As in `bridge/shadows.rs`.
const DEPTH_REACH: f32 = 1024.0;

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @builtin(frag_depth) f32 {
    return saturate(visibility[first_sample(pixel_at(position.xy))].depth * DEPTH_REACH);
}
