//! Words that can be read on any picture.

use super::theme;
use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, vec2};

pub fn paint(painter: &Painter, at: Pos2, align: Align2, text: &str, color: Color32) {
    let text = painter.layout_no_wrap(text.to_owned(), FontId::monospace(12.0), color);
    let plate = align.anchor_size(at, text.size() + vec2(6.0, 0.0));
    painter.rect_filled(plate, 3.0, theme::BACKDROP.gamma_multiply(0.85));
    painter.galley(plate.min + vec2(3.0, 0.0), text, color);
}
