//! What colours mean.

use crate::ui::theme;
use bevy::color::{ColorToPacked, Srgba};
use bevy_egui::egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Sense, Ui, Vec2, vec2};
use std::sync::Arc;

pub fn color32(color: Srgba) -> Color32 {
    let [r, g, b] = color.to_u8_array_no_alpha();
    Color32::from_rgb(r, g, b)
}

pub fn srgba(color: Color32) -> Srgba {
    Srgba::rgb_u8(color.r(), color.g(), color.b())
}

/// One entry of a legend. One piece, so that a line never breaks between a swatch and its words.
pub struct LegendEntry {
    color: Color32,
    text: Arc<Galley>,
}

impl LegendEntry {
    pub fn new(painter: &Painter, (color, meaning): (Srgba, &str)) -> Self {
        let font = FontId::proportional(12.0);
        let text = painter.layout_no_wrap(meaning.to_owned(), font, theme::TEXT);
        let color = color32(color);
        Self { color, text }
    }

    pub fn size(&self) -> Vec2 {
        self.text.size() + vec2(20.0, 0.0)
    }

    pub fn paint(self, painter: &Painter, corner: Pos2) {
        let middle = corner + vec2(5.0, self.size().y / 2.0);
        let swatch = Rect::from_center_size(middle, Vec2::splat(10.0));
        painter.rect_filled(swatch, 2.0, self.color);
        painter.galley(corner + vec2(14.0, 0.0), self.text, theme::TEXT);
    }
}

/// What each false colour means.
pub fn legend(ui: &mut Ui, entries: &[(Srgba, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        for &entry in entries {
            let entry = LegendEntry::new(ui.painter(), entry);
            let (rect, _) = ui.allocate_exact_size(entry.size(), Sense::hover());
            entry.paint(ui.painter(), rect.min);
        }
    });
}

pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, color);
}
