// The normal and the UV of the surface at each pixel's first sample.

#import glassbox::{
    assembly::link_of,
    draws::load_draw,
    interpolate::{front_normal, surface_at},
    vertex::triangle_by_id,
    view::{first_sample, holds, size_of, view},
    visibility::visibility,
}

// Two buffers, so that neither is larger than the visibility buffer, which is known to fit.
@group(0) @binding(3) var<storage, read_write> normals: array<vec2<u32>>;
@group(0) @binding(4) var<storage, read_write> uvs: array<vec2<f32>>;

@compute @workgroup_size(#{GROUP_SIZE})
fn read_surfaces(@builtin(global_invocation_id) thread: vec3<u32>) {
    let pixel = view.band.first + vec2<i32>(thread.xy);
    if holds(view.band, pixel) && visibility[first_sample(pixel)].id != 0u {
        let id = visibility[first_sample(pixel)].id;
        let link = link_of(id);
        let draw = load_draw(link.draw);
        let surface = surface_at(triangle_by_id(link, draw, id), draw, pixel);
        let normal = front_normal(surface) * select(-1.0, 1.0, surface.is_front);
        let place = thread.y * u32(size_of(view.band).x) + thread.x;
        normals[place] = vec2(pack2x16snorm(normal.xy), pack2x16snorm(vec2(normal.z, 0.0)));
        uvs[place] = surface.uv;
    }
}
