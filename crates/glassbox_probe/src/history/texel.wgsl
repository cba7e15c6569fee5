// Reads one pixel of a colour texture, whatever its format.

struct Texel {
    pixel: vec2<u32>,
    color: vec4<f32>,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> texel: Texel;

@compute @workgroup_size(1)
fn read_texel() {
    texel.color = textureLoad(picture, texel.pixel, 0);
}
