use bevy::prelude::*;

/// Settings of the interpolate stage, which mixes the corners' values at each fragment.
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[reflect(Component, Default)]
pub struct Interpolate {
    /// How normals, UVs and colours are mixed. Position and depth are always exact.
    pub mode: Interpolation,
    /// How a material's textures are read at the mixed UV.
    pub filter: TextureFilter,
}

/// How the three corners are weighted.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Interpolation {
    /// By position on the triangle in space.
    #[default]
    Perspective,
    /// By position on the screen, which bends textures. A triangle that reaches behind the eye has
    /// no shape on the screen, and stays perspective-correct.
    Affine,
    /// The first corner alone.
    Flat,
}

/// How textures are read.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TextureFilter {
    /// As each image's sampler says.
    #[default]
    Sampler,
    /// With that sampler, but always at full size, so that far surfaces shimmer.
    NoMipmaps,
    /// At full size, and at the centre of the nearest texel of the base colour texture.
    Nearest,
}
