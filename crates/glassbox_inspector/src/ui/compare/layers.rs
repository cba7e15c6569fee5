//! A comparison's two pictures and their difference, as textures of the size that they are shown at.

use crate::{
    comparison::{Comparison, TOLERANCE},
    ui::widgets,
};
use bevy::{
    color::Srgba,
    math::{self, UVec2},
};
use bevy_egui::egui::{Color32, ColorImage, TextureHandle, TextureOptions, Ui};
use image::RgbaImage;
use std::sync::{Arc, Weak};

/// From each difference up, its colour and what that means. Lightness alone tells them apart.
pub const DIFFERENCES: [(u8, Srgba, &str); 4] = [
    (0, Srgba::BLACK, "equal"),
    (1, Srgba::rgb(0.13, 0.25, 0.5), "1 to 4"),
    (TOLERANCE + 1, Srgba::rgb(0.9, 0.5, 0.1), "5 to 31"),
    (32, Srgba::rgb(1.0, 1.0, 0.75), "32 to 255"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layer {
    Glassbox,
    Bevy,
    Difference,
}

#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub layer: Layer,
    /// The pixels that show.
    pub region: math::Rect,
    /// How many texels they get.
    pub cells: UVec2,
}

/// Kept in egui's memory, because a texture is of use only to the context that made it.
pub fn texture(ui: &Ui, comparison: &Arc<Comparison>, view: View) -> TextureHandle {
    let (id, source) = (ui.id().with(view.layer), Arc::downgrade(comparison));
    let kept = ui.data(|data| data.get_temp::<(Weak<Comparison>, View, TextureHandle)>(id));
    if let Some((.., texture)) = kept.filter(|kept| kept.0.ptr_eq(&source) && kept.1 == view) {
        return texture;
    }
    let image = resample(comparison, view);
    let texture = (ui.ctx()).load_texture("glassbox_comparison", image, TextureOptions::NEAREST);
    ui.data_mut(|data| data.insert_temp(id, (source, view, texture.clone())));
    texture
}

fn resample(comparison: &Comparison, view: View) -> ColorImage {
    let View {
        layer,
        region,
        cells,
    } = view;
    let colors = DIFFERENCES.map(|(least, color, _)| (least, widgets::color32(color)));
    let texels = comparison
        .footprints(region, cells)
        .map(|pixels| match layer {
            Layer::Glassbox => mean(&comparison.glassbox, pixels),
            Layer::Bevy => mean(&comparison.bevy, pixels),
            // The largest, so that one wrong pixel still shows in a small picture.
            Layer::Difference => {
                let largest = pixels.fold(0, |most, at| comparison.difference[at][0].max(most));
                let band = colors.iter().rfind(|(least, _)| largest >= *least);
                band.map_or(Color32::BLACK, |(_, color)| *color)
            }
        });
    ColorImage::new([cells.x as usize, cells.y as usize], texels.collect())
}

fn mean(picture: &RgbaImage, pixels: impl Iterator<Item = (u32, u32)>) -> Color32 {
    let each = pixels.map(|at| math::UVec4::from(picture[at].0.map(u32::from)).with_w(1));
    let sum: math::UVec4 = each.sum();
    let [r, g, b, _] = (sum / sum.w.max(1)).to_array();
    Color32::from_rgb(r as u8, g as u8, b as u8)
}
