// Shading: once for each pixel and each triangle that won a sample of it.

#import glassbox::{
    assembly::{Draw, DOUBLE_SIDED, Link, link_of, load_draw},
    interpolate::{Surface, surface_at},
    lambert::lambert,
    vertex::normalize_or_zero,
    view::{clip_from_homogeneous_window, first_sample, pixel_at, view},
    visibility::{ids_at, samples_holding},
}

#ifdef BEVY_MATERIAL
#import glassbox::bevy_material::{lit_by_bevy, textured_base_color}
#endif

@group(#{GLASSBOX_GROUP}) @binding(3) var<storage> tile_lists: array<u32>;

struct TileCorner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) bin: u32,
}

// Two triangles for each tile in a bin's list. The draw starts at that list's first vertex.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> TileCorner {
    let entry = index / 6u;
    let tile = vec2(tile_lists[entry] & 0xffffu, tile_lists[entry] >> 16u);
    let corner = (vec2(0x32u, 0x2cu) >> vec2(index % 6u)) & vec2(1u);
    let pixel = min(view.band.first + vec2<i32>((tile + corner) << vec2(view.tile_shift)), view.band.last + 1);
    return TileCorner(
        clip_from_homogeneous_window(vec3(vec2<f32>(pixel), 1.0), 0.0),
        entry / (view.tile_grid.x * view.tile_grid.y),
    );
}

fn base_color(surface: Surface, draw: Draw) -> vec3<f32> {
#ifdef BEVY_MATERIAL
    return textured_base_color(surface, draw);
#else ifdef VERTEX_COLORS
    return draw.base_color.rgb * surface.color.rgb;
#else
    return draw.base_color.rgb;
#endif
}

fn shading_normal(surface: Surface, draw: Draw) -> vec3<f32> {
#ifdef VERTEX_NORMALS
    let normal = normalize_or_zero(surface.normal);
#else
    let normal = normalize_or_zero(surface.face_normal);
#endif
    return select(normal, -normal, !surface.is_front & ((draw.flags & DOUBLE_SIDED) != 0u));
}

fn shade(link: Link, id: u32, pixel: vec2<i32>) -> vec4<f32> {
    let draw = load_draw(link.draw);
    let surface = surface_at(link, draw, id, pixel);
#ifdef SHADING_PBR
    return lit_by_bevy(surface, draw);
#else ifdef SHADING_LAMBERT
    return vec4(lambert(base_color(surface, draw), shading_normal(surface, draw), surface.world_position), 1.0);
#else
    return vec4(base_color(surface, draw), 1.0);
#endif
}

#if SAMPLES == 1
@fragment
fn fragment(in: TileCorner) -> @location(0) vec4<f32> {
    let pixel = pixel_at(in.position.xy);
    let id = ids_at(first_sample(pixel)).x;
    if id != 0u {
        let link = link_of(id);
        if link.bin == in.bin {
            return shade(link, id, pixel);
        }
    }
    discard;
}
#else
struct Shaded {
    @location(0) color: vec4<f32>,
    @builtin(sample_mask) samples: u32,
}

// A shader writes one colour, so the bin's samples all get the mean of its triangles. Resolving
// the pixel then gives what it would with each colour in its own samples.
@fragment
fn fragment(in: TileCorner) -> Shaded {
    let pixel = pixel_at(in.position.xy);
    let ids = ids_at(first_sample(pixel));
    var pending = ~samples_holding(ids, 0u) & 0xfu;
    var shaded = Shaded(vec4(0.0), 0u);
    while pending != 0u {
        let id = ids[firstTrailingBit(pending)];
        let samples = samples_holding(ids, id);
        pending &= ~samples;
        let link = link_of(id);
        if link.bin == in.bin {
            var color = shade(link, id, pixel);
#ifndef FLOAT_TARGET
            color = saturate(color);
#endif
            shaded.color += color * f32(countOneBits(samples));
            shaded.samples |= samples;
        }
    }
    shaded.color /= f32(max(countOneBits(shaded.samples), 1u));
    return shaded;
}
#endif
