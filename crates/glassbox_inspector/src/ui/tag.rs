//! Words on a dark plate, so that they can be read on any picture.

use super::theme;
use bevy_egui::egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Vec2, vec2};
use std::sync::Arc;

const PADDING: Vec2 = vec2(3.0, 1.0);

pub struct Tag(pub Arc<Galley>);

impl Tag {
    pub fn size(&self) -> Vec2 {
        self.0.size() + 2.0 * PADDING
    }

    pub fn paint(self, painter: &Painter, plate: Rect) {
        painter.rect_filled(plate, 3.0, theme::BACKDROP.gamma_multiply(0.88));
        painter.galley(plate.min + PADDING, self.0, theme::TEXT);
    }
}

/// A name or a number at a point.
pub fn paint(painter: &Painter, at: Pos2, align: Align2, text: &str, color: Color32) {
    let tag = Tag(painter.layout_no_wrap(text.to_owned(), FontId::monospace(12.0), color));
    let plate = align.anchor_size(at, tag.size());
    tag.paint(painter, plate);
}

/// A word or two about a whole picture.
pub fn in_corner(painter: &Painter, picture: Rect, corner: Align2, text: &str) {
    let font = FontId::proportional(12.0);
    let tag = Tag(painter.layout_no_wrap(text.to_owned(), font, theme::NOTICE));
    let plate = corner.align_size_within_rect(tag.size(), picture.shrink(4.0));
    tag.paint(painter, plate);
}
