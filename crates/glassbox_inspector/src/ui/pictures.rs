//! Live pictures: a panel asks for one by painting it, and has it from the next frame on.

use crate::Stage;
use bevy::{
    math::{self, UVec2, Vec4},
    platform::collections::HashMap,
};
use bevy_egui::egui::{Color32, Pos2, Rect, TextureId, Ui, emath::GuiRounding, pos2, vec2};
use glassbox_probe::{Look, OutsideScene};

/// All of a texture.
pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Of a texture, under wgpu's default limits.
const MAX_SIDE: u32 = 8192;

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
        let Some((rect, size)) = on_pixel_grid(ui, rect) else {
            return;
        };
        self.ask(slot, Content::Look(look, region), size);

        match self.ready.get(&slot) {
            Some(&texture) => ui.painter().image(texture, rect, WHOLE, Color32::WHITE),
            None => ui.painter().rect_filled(rect, 0.0, Color32::BLACK),
        };
    }
}

/// `rect` moved onto whole physical pixels, and how many it has. `None` if it has none.
pub fn on_pixel_grid(ui: &Ui, rect: Rect) -> Option<(Rect, UVec2)> {
    let rect = rect.round_to_pixels(ui.pixels_per_point());
    let pixels = (rect.size() * ui.pixels_per_point()).round();
    let size = UVec2::new(pixels.x as u32, pixels.y as u32).min(UVec2::splat(MAX_SIDE));
    (size.min_element() > 0).then_some((rect, size))
}

/// Where `point` is in `rect`, from 0 at its top left to 1 at its bottom right.
pub fn share_of(rect: Rect, point: Pos2) -> math::Vec2 {
    let share = (point - rect.min) / rect.size();
    math::Vec2::new(share.x, share.y)
}

/// The largest rectangle with the shape of `size`, in the middle of `space`.
pub fn letterbox(space: Rect, size: UVec2) -> Rect {
    let shape = vec2(size.x.max(1) as f32, size.y.max(1) as f32);
    let scale = (space.size() / shape).min_elem().max(0.0);
    Rect::from_center_size(space.center(), shape * scale)
}

/// Where `clip` shows in a `picture` of the whole viewport, if it is in front of the eye.
pub fn project(picture: Rect, clip: Vec4) -> Option<Pos2> {
    let at = picture.center() + vec2(clip.x, -clip.y) / clip.w * picture.size() / 2.0;
    (clip.w > 0.0 && at.is_finite()).then_some(at)
}
