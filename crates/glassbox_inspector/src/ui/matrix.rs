//! Matrices and column vectors, set as in a textbook.

use super::theme;
use bevy::math::Mat4;
use bevy_egui::egui::{Align2, FontId, Frame, Margin, Response, Sense, Ui, pos2, vec2};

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

    let frame = Frame::new().inner_margin(Margin::symmetric(6, 3));
    let frame = frame.fill(theme::BACKDROP).corner_radius(theme::RADIUS);
    let shown = frame.show(ui, |ui| {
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

/// About seven characters, and never `0` for what is only small.
pub fn entry(value: f32) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        0.001..100.0 => format!("{value:.3}"),
        100.0..1e3 => format!("{value:.2}"),
        1e3..1e4 => format!("{value:.1}"),
        1e4..1e6 => format!("{value:.0}"),
        _ => format!("{value:.1e}"),
    }
}

/// For running text: three or four figures, and no trailing zeros.
pub fn brief(value: f32) -> String {
    let decimals = match value.abs() {
        0.0 => return "0".to_owned(),
        f32::INFINITY => return if value > 0.0 { "∞" } else { "-∞" }.to_owned(),
        0.001..1.0 => 3,
        1.0..100.0 => 2,
        100.0..1e4 => 1,
        1e4..1e7 => return format!("{value:.0}"),
        _ => return format!("{value:.1e}"),
    };
    let text = format!("{value:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// As `(1, 0.5, -2)`.
pub fn tuple(values: &[f32]) -> String {
    let values: Vec<_> = denoised(values).into_iter().map(brief).collect();
    format!("({})", values.join(", "))
}

/// With 0 for what is only rounding beside the largest, such as the cosine of a right angle.
pub fn denoised(values: &[f32]) -> Vec<f32> {
    let largest = values.iter().fold(0.0, |most, it| it.abs().max(most));
    let is_noise = |value: f32| value.abs() < 2e-7 * largest.min(1.0);
    let kept = |&value: &f32| if is_noise(value) { 0.0 } else { value };
    values.iter().map(kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_stay_short_and_keep_their_magnitude() {
        let shown = [-0.0, 2.5, 341.333, -1920.0, 0.000_02, 3e9, f32::NAN].map(entry);
        let expected = ["0", "2.500", "341.33", "-1920.0", "2.0e-5", "3.0e9", "NaN"];
        assert_eq!(shown, expected);
    }

    #[test]
    fn a_tuple_drops_zeros_and_rounding_but_not_what_is_only_small() {
        let cosine = std::f32::consts::FRAC_PI_2.cos();
        assert_eq!(tuple(&[100.0, -0.5, cosine]), "(100, -0.5, 0)");
        assert_eq!(tuple(&[2e-9, 1e-9]), "(2.0e-9, 1.0e-9)");
    }
}
