//! Gathers the glyphs of one text in one texture. Bevy spreads them over an atlas for each font
//! and size, but a mesh has one material.

use bevy::{
    image::ToExtents,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
    text::GlyphAtlasInfo,
};

use super::MAX_TEXTURE_SIDE;
use crate::PrimitiveError;

/// Clear texels around each glyph, so that filtering reaches no neighbour.
const BORDER: u32 = 1;

/// The sheet, and where each of `glyphs` is on it. A glyph that repeats is stored once.
pub(super) fn gather<'a>(
    glyphs: impl Iterator<Item = &'a GlyphAtlasInfo>,
    atlases: &Assets<Image>,
) -> Result<(Image, Vec<URect>), PrimitiveError> {
    let mut cuttings = Vec::new();
    let mut known = HashMap::new();
    let mut cutting_of_glyph = Vec::new();
    for glyph in glyphs {
        let texels = glyph.rect.as_urect();
        let index = *known
            .entry((glyph.texture, texels))
            .or_insert(cuttings.len());
        if index == cuttings.len() {
            let cutting = atlases.get(glyph.texture).and_then(|it| cut(it, texels));
            cuttings.push(cutting.ok_or(PrimitiveError::Layout("an atlas is gone".into()))?);
        }
        cutting_of_glyph.push(index);
    }

    let limit = MAX_TEXTURE_SIDE;
    let mut packer = TextureAtlasBuilder::default();
    packer
        .initial_size(UVec2::splat(32))
        .max_size(UVec2::splat(limit));
    for cutting in &cuttings {
        packer.add_texture(None, cutting);
    }
    let packed = packer.build();
    let (places, _, mut sheet) = packed.map_err(|_| PrimitiveError::TextureTooLarge { limit })?;
    if let Some(first) = cuttings.first() {
        sheet.sampler = first.sampler.clone();
    }
    let place = |index: usize| places.textures[index].inflate(-(BORDER as i32));
    Ok((sheet, cutting_of_glyph.into_iter().map(place).collect()))
}

fn cut(atlas: &Image, texels: URect) -> Option<Image> {
    // White like the glyph, or filtering would darken its edge.
    const CLEAR: [u8; 4] = [255, 255, 255, 0];
    let size = (texels.size() + 2 * BORDER).to_extents();
    let format = TextureFormat::Rgba8UnormSrgb;
    let mut cutting = Image::new_fill(size, TextureDimension::D2, &CLEAR, format, default());
    cutting.sampler = atlas.sampler.clone();
    for y in 0..texels.height() {
        for x in 0..texels.width() {
            let from = atlas.pixel_bytes((texels.min + uvec2(x, y)).extend(0));
            let to = cutting.pixel_bytes_mut(uvec3(BORDER + x, BORDER + y, 0));
            to.ok()?.copy_from_slice(from.ok()?);
        }
    }
    Some(cutting)
}
