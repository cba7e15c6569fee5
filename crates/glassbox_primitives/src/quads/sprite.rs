//! A sprite whose texels are numbers, and the palette that gives them colours.

use bevy::{
    image::{ImageSampler, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};

use super::{
    MAX_TEXTURE_SIDE, QuadStyle,
    layout::Layout,
    target::{QuadAssets, Target, Texture},
};
use crate::{PrimitiveError, checks::vertex_color};

/// A picture of indices into the entity's [`SpritePalette`], on two triangles. [`QuadStyle`] sizes it.
///
/// The colours are looked up into a texture whenever either changes, and are never filtered.
///
/// ```
/// # use bevy::prelude::*;
/// # use glassbox_primitives::{IndexedSprite, SpritePalette};
/// fn spawn_cross(mut commands: Commands) {
///     let cross = IndexedSprite::from_rows([[0, 1, 0], [1, 1, 1], [0, 1, 0]]);
///     commands.spawn((cross, SpritePalette(vec![Color::NONE, Color::WHITE])));
/// }
///
/// fn cycle_colors(mut palette: Single<&mut SpritePalette>) {
///     palette.rotate_left(1);
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, PartialEq, Eq)]
#[reflect(Component)]
#[require(QuadStyle, SpritePalette)]
pub struct IndexedSprite {
    /// The texels in a row. Up to 2,048, and as many rows.
    pub width: u32,
    /// Row by row from the top left.
    pub indices: Vec<u8>,
}

/// The colour of each index of an [`IndexedSprite`]. One less than half opaque is a hole.
#[derive(Component, Reflect, Debug, Default, Clone, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct SpritePalette(pub Vec<Color>);

impl IndexedSprite {
    /// From its rows, the top one first.
    pub fn from_rows<const WIDTH: usize>(rows: impl IntoIterator<Item = [u8; WIDTH]>) -> Self {
        Self {
            width: WIDTH as u32,
            indices: rows.into_iter().flatten().collect(),
        }
    }

    fn size(&self) -> Result<UVec2, PrimitiveError> {
        let (indices, width) = (self.indices.len(), self.width);
        if indices == 0 || !indices.is_multiple_of(width as usize) {
            return Err(PrimitiveError::RaggedSprite { indices, width });
        }
        let (height, limit) = (indices / width as usize, MAX_TEXTURE_SIDE);
        if height.max(width as usize) > limit as usize {
            return Err(PrimitiveError::TextureTooLarge { limit });
        }
        Ok(uvec2(width, height as u32))
    }

    fn image(&self, palette: &[Color]) -> Result<Image, PrimitiveError> {
        let size = self.size()?;
        let texels = (palette.iter())
            .map(|&color| vertex_color(color).map(|_| color.to_srgba().to_u8_array()))
            .collect::<Result<Vec<_>, _>>()?;
        let mut data = Vec::with_capacity(4 * self.indices.len());
        for &index in &self.indices {
            let colors = palette.len();
            let texel = texels.get(usize::from(index));
            data.extend(texel.ok_or(PrimitiveError::NotInPalette { index, colors })?);
        }
        let (dimension, format) = (TextureDimension::D2, TextureFormat::Rgba8UnormSrgb);
        let mut image = Image::new(size.to_extents(), dimension, data, format, default());
        image.sampler = ImageSampler::nearest();
        Ok(image)
    }
}

pub(super) fn remake(
    mut assets: QuadAssets,
    mut edited: Query<
        (&IndexedSprite, &SpritePalette, Target),
        Or<(
            Changed<IndexedSprite>,
            Changed<SpritePalette>,
            Changed<QuadStyle>,
        )>,
    >,
) {
    for (sprite, palette, mut target) in &mut edited {
        let made = sprite.image(palette).map(|image| {
            let whole = URect::from_corners(UVec2::ZERO, image.size());
            let layout = Layout::single(whole, image.size());
            (layout, Texture::Own(image.into()))
        });
        target.show(made, &mut assets);
    }
}
