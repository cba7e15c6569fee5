// A picture of the camera's colour target.

#import glassbox::canvas::{Canvas, tap_position, taps_across}

@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> canvas: Canvas;

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let taps = taps_across(canvas) * taps_across(canvas);
    var sum = vec3(0.0);
    for (var tap = 0u; tap < taps; tap++) {
        let uv = tap_position(canvas, position.xy, tap) / vec2<f32>(textureDimensions(color));
        sum += saturate(textureSampleLevel(color, bilinear, uv, 0.0).rgb);
    }
    return vec4(sum / f32(taps), 1.0);
}
