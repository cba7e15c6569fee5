//! Images, sprites and text: textured rectangles with a masked material.

mod glyph_sheet;
mod image;
mod layout;
mod sprite;
mod target;
#[cfg(test)]
mod tests;
mod text;

pub use image::ImageQuad;
pub use sprite::{IndexedSprite, SpritePalette};
pub use text::TextQuads;

use bevy::{
    prelude::*,
    text::{TextPipeline, detect_text_needs_rerender},
};

use crate::PrimitivesSystems;

/// The longest side of a texture made here: what every adapter can hold.
const MAX_TEXTURE_SIDE: u32 = 2048;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (
            image::remake,
            sprite::remake,
            text::remake
                .after(detect_text_needs_rerender)
                .run_if(resource_exists::<TextPipeline>),
        )
            .chain()
            .run_if(resource_exists::<Assets<Mesh>>)
            .run_if(resource_exists::<Assets<Image>>)
            .run_if(resource_exists::<Assets<StandardMaterial>>)
            .in_set(PrimitivesSystems),
    );
}

/// The size, place and lighting of an [`ImageQuad`], an [`IndexedSprite`] or [`TextQuads`].
///
/// The quads lie in the entity's xy plane, face +z and show from both sides. They are given a
/// `StandardMaterial` of their own that drops texels less than half opaque. Edit it as you like:
/// only its `base_color_texture` and `unlit` are written again.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
#[require(Mesh3d, target::OwnAssets)]
pub struct QuadStyle {
    /// How many texels make one unit of model space. 100 by default.
    pub texels_per_unit: f32,
    /// The point of the picture that lies at the origin, from (-0.5, -0.5) at its bottom left to
    /// (0.5, 0.5) at its top right. The centre by default.
    pub anchor: Vec2,
    /// Whether lights shade it. Not by default.
    pub lit: bool,
}

impl Default for QuadStyle {
    fn default() -> Self {
        Self::new(100.0)
    }
}

impl QuadStyle {
    /// Centred and unlit, at this scale.
    pub const fn new(texels_per_unit: f32) -> Self {
        Self {
            texels_per_unit,
            anchor: Vec2::ZERO,
            lit: false,
        }
    }
}
