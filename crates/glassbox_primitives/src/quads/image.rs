//! A raster image on a quad.

use bevy::{
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension},
};

use super::{
    QuadStyle,
    layout::Layout,
    target::{QuadAssets, Target, Texture},
};
use crate::PrimitiveError;

/// An image, or a part of it, on two triangles. [`QuadStyle`] sizes it.
///
/// It appears once the image has loaded, and is filtered as the image's sampler says.
///
/// ```
/// # use bevy::prelude::*;
/// # use glassbox_primitives::{ImageQuad, QuadStyle};
/// fn hang_poster(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((ImageQuad::new(assets.load("poster.png")), QuadStyle::new(256.0)));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component)]
#[require(QuadStyle, SeenSize)]
pub struct ImageQuad {
    /// A single 2D picture.
    pub image: Handle<Image>,
    /// The texels to show, from the top left: one frame of a sprite sheet, say. `None` is all.
    pub region: Option<URect>,
}

impl ImageQuad {
    /// The whole image.
    pub fn new(image: Handle<Image>) -> Self {
        Self {
            image,
            region: None,
        }
    }

    fn layout(&self, image: &Image) -> Result<Layout, PrimitiveError> {
        let descriptor = &image.texture_descriptor;
        if descriptor.dimension != TextureDimension::D2 || descriptor.array_layer_count() != 1 {
            return Err(PrimitiveError::NotFlatImage);
        }
        let size = image.size();
        let region = (self.region).unwrap_or(URect::from_corners(UVec2::ZERO, size));
        if region.is_empty() || region.max.cmpgt(size).any() {
            return Err(PrimitiveError::RegionOutsideImage { size });
        }
        Ok(Layout::single(region, size))
    }
}

/// Of the image, when last looked at. Asset events would tell of a change a frame late.
#[derive(Component, Default, PartialEq)]
pub(super) struct SeenSize(Option<Extent3d>);

pub(super) fn remake(
    mut assets: QuadAssets,
    mut quads: Query<(Ref<ImageQuad>, &mut SeenSize, Target)>,
) {
    for (quad, mut seen, mut target) in &mut quads {
        let image = assets.images.get(&quad.image);
        let resized = seen.set_if_neq(SeenSize(image.map(|it| it.texture_descriptor.size)));
        if !(resized || quad.is_changed() || target.style.is_changed()) {
            continue;
        }
        // While it loads there are no quads, but a material that says what is awaited.
        let layout = image.map_or(Ok(Layout::default()), |image| quad.layout(image));
        let made = layout.map(|layout| (layout, Texture::Shared(quad.image.clone())));
        target.show(made, &mut assets);
    }
}
