//! Live pictures: a panel asks for one by painting it, and has it from the next frame on.

use crate::Stage;
use bevy::{
    math::{self, UVec2},
    platform::collections::HashMap,
};
use bevy_egui::egui::{Color32, Rect, TextureId, Ui, emath::GuiRounding, pos2, vec2};
use glassbox_probe::{Look, OutsideScene};

/// A place in the panels where a picture shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Thumbnail(Stage),
    Camera,
    Outside,
    Loupe,
    /// Any other, by a name of the panel's choosing.
    Named(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Content {
    /// With the part of the viewport to show, in its physical pixels.
    Look(Look, Option<math::Rect>),
    Outside(OutsideScene),
}

pub struct Request {
    pub content: Content,
    /// In physical pixels.
    pub size: UVec2,
}

#[derive(Default)]
pub struct Pictures {
    pub wanted: HashMap<Slot, Request>,
    pub ready: HashMap<Slot, TextureId>,
    /// What the Camera panel shows. `None` is the finished picture.
    pub camera_look: Option<Look>,
}

impl Pictures {
    pub fn ask(&mut self, slot: Slot, content: Content, size: UVec2) {
        self.wanted.insert(slot, Request { content, size });
    }

    /// Paints `look` over `rect`, one texel to a physical pixel.
    pub fn paint(&mut self, ui: &Ui, slot: Slot, look: Look, rect: Rect) {
        self.paint_region(ui, slot, look, None, rect);
    }

    /// Likewise for a `region` of the viewport, in its physical pixels.
    pub fn paint_region(
        &mut self,
        ui: &Ui,
        slot: Slot,
        look: Look,
        region: Option<math::Rect>,
        rect: Rect,
    ) {
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        let pixels = (rect.size() * ui.pixels_per_point()).round();
        if pixels.min_elem() < 1.0 {
            return;
        }
        let size = UVec2::new(pixels.x as u32, pixels.y as u32);
        self.ask(slot, Content::Look(look, region), size);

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
