//! Live pictures: a panel asks for one by painting it, and has it from the next frame on.

use super::stage::Stage;
use bevy::{math::UVec2, platform::collections::HashMap};
use bevy_egui::egui::{Color32, Rect, TextureId, Ui, emath::GuiRounding, pos2, vec2};
use glassbox_probe::Look;

/// A place in the panels where a picture shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Thumbnail(Stage),
    Camera,
}

pub struct Request {
    pub look: Look,
    /// In physical pixels.
    pub size: UVec2,
}

#[derive(Default)]
pub struct Pictures {
    pub wanted: HashMap<Slot, Request>,
    pub ready: HashMap<Slot, TextureId>,
}

impl Pictures {
    /// Paints `look` over `rect`, one texel to a physical pixel.
    pub fn paint(&mut self, ui: &Ui, slot: Slot, look: Look, rect: Rect) {
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        let pixels = (rect.size() * ui.pixels_per_point()).round();
        if pixels.min_elem() < 1.0 {
            return;
        }
        let size = UVec2::new(pixels.x as u32, pixels.y as u32);
        self.wanted.insert(slot, Request { look, size });

        ui.painter().rect_filled(rect, 0.0, Color32::BLACK);
        if let Some(&texture) = self.ready.get(&slot) {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(texture, rect, whole, Color32::WHITE);
        }
    }
}

/// The largest rectangle with the shape of `size`, in the middle of `space`.
pub fn letterbox(space: Rect, size: UVec2) -> Rect {
    let shape = vec2(size.x.max(1) as f32, size.y.max(1) as f32);
    let scale = (space.size() / shape).min_elem().max(0.0);
    Rect::from_center_size(space.center(), shape * scale)
}

/// Whether `look` can be had from a camera that Bevy draws.
pub fn works_without_glassbox(look: Look) -> bool {
    matches!(look, Look::Shaded | Look::Presented)
}
