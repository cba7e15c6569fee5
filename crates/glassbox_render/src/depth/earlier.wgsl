// A camera's depth texture may start at another value than 0, or hold what an earlier camera drew.
// This takes the winners that lie behind that out of the visibility buffer.

#import glassbox::{
    view::{first_sample, holds, output_point, pixel_at, view},
    visibility::Winner,
}

@group(0) @binding(2) var<storage, read_write> winners: array<Winner>;
#if SAMPLES == 1
@group(0) @binding(3) var earlier: texture_depth_2d;
#else
@group(0) @binding(3) var earlier: texture_depth_multisampled_2d;
#endif

@compute @workgroup_size(#{GROUP_SIZE})
fn test(@builtin(global_invocation_id) thread: vec3<u32>) {
    let pixel = view.band.first + vec2<i32>(thread.xy);
    let place = first_sample(pixel) + thread.z;
    let in_target = pixel_at(output_point(vec2<f32>(pixel) + 0.5));
    if holds(view.band, pixel) && winners[place].depth < textureLoad(earlier, in_target, i32(thread.z)) {
        winners[place] = Winner(0u, 0.0);
    }
}
