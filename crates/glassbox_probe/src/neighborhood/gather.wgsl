// The winner of each sample of a few pixels, with its outline.

#import glassbox::{
    assembly::link_of,
    draws::load_draw,
    outlines::{Outline, outline_of},
    vertex::{clip_corners, triangle_by_id},
    view::{SAMPLES, first_sample, holds, view},
    visibility::visibility,
}

struct Seen {
    id: u32,
    shape: Outline,
}

struct Neighborhood {
    first: vec2<u32>,
    size: vec2<u32>,
    seen: array<Seen>,
}

@group(0) @binding(3) var<storage, read_write> gathered: Neighborhood;

@compute @workgroup_size(#{GROUP_SIZE})
fn gather(@builtin(global_invocation_id) thread: vec3<u32>) {
    let within = vec2(thread.x / SAMPLES % gathered.size.x, thread.x / SAMPLES / gathered.size.x);
    let pixel = vec2<i32>(gathered.first + within);
    if within.y >= gathered.size.y || !holds(view.band, pixel) {
        return;
    }
    let id = visibility[first_sample(pixel) + thread.x % SAMPLES].id;
    if id != 0u {
        let link = link_of(id);
        let draw = load_draw(link.draw);
        gathered.seen[thread.x] = Seen(id, outline_of(draw, clip_corners(triangle_by_id(link, draw, id))));
    }
}
