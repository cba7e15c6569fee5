//! What OBJ and PLY can say of a material.

use bevy::{math::Affine2, prelude::*};

use crate::side_files::SideFile;

pub(crate) const LIGHT_GREY: Color = Color::srgb(0.8, 0.8, 0.8);
/// Enough of a highlight to show the shape.
const DEFAULT_ROUGHNESS: f32 = 0.6;

/// The default is that of a mesh with no material.
#[derive(Debug, Default, Clone)]
pub(crate) struct Appearance {
    pub color: Option<Color>,
    pub roughness: Option<f32>,
    pub alpha: Option<f32>,
    pub texture: Option<SideFile>,
    pub uv_transform: Affine2,
}

impl Appearance {
    /// `texture` is the image of its texture, if that could be read.
    pub(crate) fn material(
        &self,
        texture: Option<Handle<Image>>,
        has_vertex_colors: bool,
    ) -> StandardMaterial {
        // The base colour multiplies both.
        let is_colored = texture.is_some() || has_vertex_colors;
        let fallback = if is_colored { Color::WHITE } else { LIGHT_GREY };
        StandardMaterial {
            base_color: (self.color.unwrap_or(fallback)).with_alpha(self.alpha.unwrap_or(1.0)),
            base_color_texture: texture,
            uv_transform: self.uv_transform,
            perceptual_roughness: self.roughness.unwrap_or(DEFAULT_ROUGHNESS),
            alpha_mode: self.alpha.map_or(AlphaMode::Opaque, |_| AlphaMode::Blend),
            cull_mode: None,
            double_sided: true,
            ..default()
        }
    }
}
