// A picture of the camera's colour target.

#import glassbox::canvases::{Canvas, tap_position, taps_across}

@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> canvas: Canvas;

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    // A bilinear tap already averages two pixels each way.
    let across = taps_across(canvas.scale / 2.0);
    let taps = across * across;
    var sum = vec4(0.0);
    for (var tap = 0u; tap < taps; tap++) {
        let point = tap_position(canvas.origin, canvas.scale, position.xy, tap, across);
        let found = saturate(textureSampleLevel(color, bilinear, point / vec2<f32>(textureDimensions(color)), 0.0));
        sum += select(canvas.background, found, all(point >= canvas.bounds.xy) & all(point < canvas.bounds.zw));
    }
    let mean = sum / f32(taps);
    return vec4(select(mean.rgb, vec3(mean[canvas.channel % 4u]), canvas.channel < 4u), 1.0);
}
