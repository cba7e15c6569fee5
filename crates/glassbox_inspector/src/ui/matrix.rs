//! Matrices and column vectors, set as in a textbook.

use super::{
    figures::{brief, denoised},
    theme, widgets,
};
use bevy::math::Mat4;
use bevy_egui::egui::{Align2, FontId, Margin, Response, Sense, Ui, pos2, vec2};

const ROW_HEIGHT: f32 = 14.0;
const AXIS_WIDTH: f32 = 10.0;
/// Of a monospace character, in font sizes.
const ADVANCE: f32 = 0.602;

/// A heading, and a vector of up to four coordinates.
pub type Column<'a> = (&'a str, &'a [f32]);

/// A matrix under its `title`, and vectors to the right of it. Each row has the colour of the
/// coordinate that it gives.
pub fn show(ui: &mut Ui, title: &str, matrix: Option<Mat4>, vectors: &[Column]) -> Response {
    let matrix = matrix.map(|matrix| matrix.to_cols_array_2d());
    let of_matrix = matrix.iter().flatten().map(|column| ("", &column[..]));
    let columns = of_matrix.chain(vectors.iter().copied());
    let columns: Vec<_> = columns.map(|(name, it)| (name, denoised(it))).collect();
    let characters = |(heading, values): &(&str, Vec<f32>)| {
        let widest = values.iter().map(|value| brief(*value).chars().count());
        (widest.fold(heading.chars().count().max(3), usize::max) + 1) as f32
    };
    let all_characters: f32 = columns.iter().map(characters).sum();
    let rows = columns.iter().map(|(_, values)| values.len()).max();
    let rows = rows.unwrap_or(0);

    let shown = widgets::well(Margin::symmetric(6, 3)).show(ui, |ui| {
        let width = ui.available_width().max(2.0 * AXIS_WIDTH);
        let size = vec2(width, (rows + 1) as f32 * ROW_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let advance = (width - AXIS_WIDTH) / all_characters.max(1.0);
        // In half points: each new size costs a set of glyphs.
        let font_size = (2.0 * advance / ADVANCE).floor() / 2.0;
        let font = FontId::monospace(font_size.clamp(9.0, 12.5));
        let advance = advance.min(ADVANCE * font.size);
        let spare = (width - AXIS_WIDTH - advance * all_characters) / columns.len() as f32;
        let painter = ui.painter();
        let text = |x, row: usize, align, text: &str, color| {
            let y = rect.top() + (row as f32 + 0.5) * ROW_HEIGHT;
            painter.text(pos2(x, y), align, text, font.clone(), color);
        };

        text(rect.left(), 0, Align2::LEFT_CENTER, title, theme::STRONG);
        for (row, (axis, color)) in theme::AXES.into_iter().enumerate().take(rows) {
            text(rect.left(), row + 1, Align2::LEFT_CENTER, axis, color);
        }
        let mut right = rect.left() + AXIS_WIDTH;
        for (place, column @ (heading, values)) in columns.iter().enumerate() {
            if matrix.is_some() && place == 4 {
                painter.vline(
                    right + (advance + spare) / 2.0,
                    rect.y_range(),
                    (1.0, theme::LINE),
                );
            }
            right += advance * characters(column) + spare;
            text(right, 0, Align2::RIGHT_CENTER, heading, theme::MUTED);
            for (row, (&value, (_, color))) in values.iter().zip(theme::AXES).enumerate() {
                let color = if value == 0.0 { theme::MUTED } else { color };
                text(right, row + 1, Align2::RIGHT_CENTER, &brief(value), color);
            }
        }
        response
    });
    shown.inner
}
