//! A 4 x 4 matrix, set as in a textbook.

use super::theme;
use bevy::math::Mat4;
use bevy_egui::egui::{Align2, FontId, Frame, Sense, Ui, pos2, vec2};

const ROW_HEIGHT: f32 = 17.0;
const AXIS_WIDTH: f32 = 16.0;

/// Each row has the colour of the coordinate that it gives.
pub fn show(ui: &mut Ui, title: &str, name_in_code: &str, matrix: Mat4) {
    ui.horizontal(|ui| {
        ui.label(title);
        ui.weak(name_in_code);
    });
    let frame = Frame::new().fill(theme::BACKDROP).inner_margin(6);
    frame.corner_radius(theme::RADIUS).show(ui, |ui| {
        let size = vec2(ui.available_width().max(0.0), 4.0 * ROW_HEIGHT);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let column_width = (rect.width() - AXIS_WIDTH) / 4.0;
        let (painter, font) = (ui.painter(), FontId::monospace(12.5));
        for (row, (axis, color)) in theme::AXES.into_iter().enumerate() {
            let y = rect.top() + (row as f32 + 0.5) * ROW_HEIGHT;
            let start = pos2(rect.left(), y);
            painter.text(start, Align2::LEFT_CENTER, axis, font.clone(), color);
            for (column, value) in matrix.row(row).to_array().into_iter().enumerate() {
                let end = start + vec2(AXIS_WIDTH + (column + 1) as f32 * column_width, 0.0);
                let color = if value == 0.0 { theme::MUTED } else { color };
                painter.text(end, Align2::RIGHT_CENTER, entry(value), font.clone(), color);
            }
        }
    });
}

/// At most nine characters, and never `0` for what is only small.
fn entry(value: f32) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        0.001..1000.0 => format!("{value:.3}"),
        1000.0..100_000.0 => format!("{value:.1}"),
        _ => format!("{value:.1e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_stay_short_and_keep_their_magnitude() {
        let shown = [-0.0, 2.5, -1920.0, 0.000_02, 3e9, f32::NAN].map(entry);
        assert_eq!(shown, ["0", "2.500", "-1920.0", "2.0e-5", "3.0e9", "NaN"]);
    }
}
