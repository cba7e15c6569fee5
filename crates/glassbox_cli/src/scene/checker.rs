//! A repeating checker texture with all its mip levels.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};

const LEVELS: u32 = 9;
const SIDE: u32 = 1 << (LEVELS - 1);

/// Two squares by two.
pub fn image(light: Color, dark: Color) -> Image {
    let mean = light.to_linear().mix(&dark.to_linear(), 0.5).into();
    let mut texels = Vec::new();
    for side in (0..LEVELS).map(|level| SIDE >> level) {
        // Halving a checker leaves the same checker, until one texel must stand for all of it.
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let color = match side {
                1 => mean,
                _ if (x < side / 2) == (y < side / 2) => light,
                _ => dark,
            };
            texels.extend(color.to_srgba().to_u8_array());
        }
    }

    let mut image = Image::new_uninit(
        UVec2::splat(SIDE).to_extents(),
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.data = Some(texels);
    image.texture_descriptor.mip_level_count = LEVELS;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
