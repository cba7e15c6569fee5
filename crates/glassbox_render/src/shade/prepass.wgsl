// Normals and motion vectors, for Bevy's effects that read its prepass textures.

#import glassbox::{
    assembly::link_of,
    draws::{Draw, a_frame_ago, load_draw},
    interpolate::{Surface, surface_at},
    vertex::triangle_by_id,
    view::{first_sample, grid_pixel, pixel_at, view},
    visibility::{ids_at, samples_holding},
}

#ifdef BEVY_MATERIAL
#import glassbox::bevy_material::mapped_normal
#endif

struct Prepass {
#ifdef WRITES_NORMALS
    @location(0) normal: vec4<f32>,
#endif
#ifdef WRITES_MOTION
    @location(1) motion: vec2<f32>,
#endif
#if SAMPLES == 4
    @builtin(sample_mask) samples: u32,
#endif
}

fn normal_of(surface: Surface, draw: Draw) -> vec3<f32> {
#ifdef BEVY_MATERIAL
    return mapped_normal(surface, draw);
#else
    return surface.normal;
#endif
}

fn ndc_of(clip_from_world: mat4x4<f32>, position: vec3<f32>) -> vec2<f32> {
    let clip = clip_from_world * vec4(position, 1.0);
    return clip.xy / clip.w;
}

// All of a bin's samples in a pixel get the values of the first.
@fragment
fn fragment(@builtin(position) position: vec4<f32>, @location(0) @interpolate(flat) bin: u32) -> Prepass {
    let pixel = grid_pixel(pixel_at(position.xy));
    let ids = ids_at(first_sample(pixel));
    var id = 0u;
    var samples = 0u;
    for (var index = 3; index >= 0; index--) {
        if ids[index] != 0u && link_of(ids[index]).bin == bin {
            id = ids[index];
            samples |= samples_holding(ids, id);
        }
    }
    var out: Prepass;
    if id != 0u {
        let link = link_of(id);
        let draw = load_draw(link.draw);
        let surface = surface_at(triangle_by_id(link, draw, id), draw, pixel);
#ifdef WRITES_NORMALS
        out.normal = vec4(normal_of(surface, draw) * 0.5 + 0.5, 1.0);
#endif
#ifdef WRITES_MOTION
        let earlier = triangle_by_id(link, a_frame_ago(draw), id);
        let now = surface.corner_positions * surface.weights;
        let then = mat3x3(earlier.a.world, earlier.b.world, earlier.c.world) * surface.weights;
        // In texture coordinates, whose y points down.
        out.motion = (ndc_of(view.unjittered_clip_from_world, now) - ndc_of(view.previous_clip_from_world, then))
            * vec2(0.5, -0.5);
#endif
#if SAMPLES == 4
        out.samples = samples;
#endif
    } else {
        discard;
    }
    return out;
}
