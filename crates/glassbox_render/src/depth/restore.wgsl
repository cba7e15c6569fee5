// With other depth settings than Bevy's, a key is not a depth. Once the test is over, this gives
// each sample the true depth of its winner, which is what all later passes expect.

#import glassbox::{
    assembly::link_of,
    draws::load_draw,
    grid::{in_pixels, sample_position},
    interpolate::weights_at,
    vertex::{clip_corners, triangle_by_id},
    view::{first_sample, holds, view},
    visibility::Winner,
}

@group(0) @binding(2) var<storage, read_write> winners: array<Winner>;

@compute @workgroup_size(#{GROUP_SIZE})
fn restore_depth(@builtin(global_invocation_id) thread: vec3<u32>) {
    let pixel = view.band.first + vec2<i32>(thread.xy);
    let place = first_sample(pixel) + thread.z;
    if holds(view.band, pixel) && winners[place].id != 0u {
        let id = winners[place].id;
        let link = link_of(id);
        let draw = load_draw(link.draw);
        let corners = clip_corners(triangle_by_id(link, draw, id));
        let clip = corners * weights_at(corners, draw, in_pixels(sample_position(pixel, thread.z)));
        winners[place].depth = saturate(clip.z / clip.w);
    }
}
