// Rounds each pixel of the finished picture to the colour format, or to the palette.

#import glassbox::{fade::bayer, opaque::per_thread}

// Mirrors `PresentUniform` in `present/mod.rs`, which documents the fields.
struct Present {
    palette: array<vec4<f32>, 256>,
    levels: vec4<f32>,
    origin: vec2<i32>,
    size: vec2<i32>,
    grid_size: vec2<i32>,
    palette_length: u32,
    dither: u32,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<uniform> present: Present;

// `present.dither`
const ORDERED: u32 = 1u;
const NOISE: u32 = 2u;

const NO_ENTRY: u32 = 256u;

fn srgb_from_linear(color: vec3<f32>) -> vec3<f32> {
    return select(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3(0.0031308));
}

fn linear_from_srgb(color: vec3<f32>) -> vec3<f32> {
    return select(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, color <= vec3(0.04045));
}

// What is added before rounding, from -1/2 to 1/2 of a step.
fn dither_at(pixel: vec2<i32>) -> f32 {
    var hash = (u32(pixel.x) * 0x9e3779b1u) ^ (u32(pixel.y) * 0x85ebca6bu);
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    hash = (hash ^ (hash >> 13u)) * 0x297a2d39u;
    let ordered = (f32(bayer(pixel)) + 0.5) / 16.0 - 0.5;
    let noise = (f32(hash >> 16u) + 0.5) / 65536.0 - 0.5;
    return select(select(0.0, ordered, present.dither == ORDERED), noise, present.dither == NOISE);
}

// The entry that is nearest to `color`, other than `skipped`.
fn nearest_entry(color: vec3<f32>, skipped: u32) -> u32 {
    let entries = present.palette_length;
    var best = 0u;
    var least = 1e9;
    for (var entry = 0u; entry < entries; entry++) {
        let error = present.palette[entry].rgb - color;
        let is_better = (dot(error, error) < least) & (entry != skipped);
        best = select(best, entry, is_better);
        least = select(least, dot(error, error), is_better);
    }
    return best;
}

// Dithering chooses between the nearest colour and the nearest one on the other side.
fn from_palette(color: vec3<f32>, dither: f32) -> vec3<f32> {
    let entry = nearest_entry(color, NO_ENTRY);
    let near = present.palette[entry].rgb;
    if dither == 0.0 {
        return near;
    }
    let other = present.palette[nearest_entry(near + 2.0 * (color - near), entry)].rgb;
    let share = dot(color - near, other - near) / max(dot(other - near, other - near), 1e-9);
    return select(near, other, share + dither > 0.5);
}

@fragment
fn fragment(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(position.xy);
    let source = textureLoad(picture, pixel, 0);
    let within = pixel - present.origin;
    let dither = dither_at((2 * within + 1) * present.grid_size / (2 * present.size));

    // Back to the 8 bits that were stored, which a GPU decodes only roughly.
    let color = round(srgb_from_linear(saturate(source.rgb)) * 255.0) / 255.0;
    var rounded = saturate(floor(color * present.levels.rgb + 0.5 + dither) / present.levels.rgb);
    if per_thread(present.palette_length, u32(pixel.x)) > 0u {
        rounded = from_palette(color, dither);
    }
    let alpha = select(round(saturate(source.a) * present.levels.a) / present.levels.a, 1.0, present.levels.a == 0.0);
    // Other cameras may share the texture.
    let is_ours = all(within >= vec2(0)) & all(within < present.size);
    return select(source, vec4(linear_from_srgb(rounded), alpha), is_ours);
}
