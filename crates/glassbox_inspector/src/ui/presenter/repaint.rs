//! The light theme and its thick lines.
//!
//! The panels paint in the theme's constants. What they have painted is gone over before it is
//! drawn, so that none of them has to know of presenter mode.

use crate::ui::theme;
use bevy_egui::egui::{Color32, Shape, epaint::shape_transform::adjust_colors};

const THICKER: f32 = 1.6;
/// How far a faded colour's channels may be from exact, by rounding.
const TOLERANCE: u8 = 2;

pub fn repaint(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => return shapes.iter_mut().for_each(repaint),
        Shape::Text(_) => return adjust_colors(shape, |color| *color = ink(*color)),
        Shape::LineSegment { stroke, .. } => stroke.width *= THICKER,
        Shape::Path(path) => path.stroke.width *= THICKER,
        Shape::Circle(circle) => circle.stroke.width *= THICKER,
        _ => {}
    }
    // A colour that is not the theme's is data, and stays.
    adjust_colors(shape, |color| *color = light(*color).unwrap_or(*color));
}

/// Text in a data colour keeps its hue, and is made dark enough to read on white.
fn ink(color: Color32) -> Color32 {
    light(color).unwrap_or(match color.is_opaque() && color.intensity() > 0.5 {
        true => color.lerp_to_gamma(Color32::BLACK, 0.45),
        false => color,
    })
}

/// What takes the place of one of the theme's colours, faded or not.
fn light(color: Color32) -> Option<Color32> {
    let tolerance = if color.is_opaque() { 0 } else { TOLERANCE };
    let is_faded_from = |dark: Color32| {
        let expected = dark.gamma_multiply_u8(color.a()).to_array();
        (expected.into_iter().zip(color.to_array())).all(|(a, b)| a.abs_diff(b) <= tolerance)
    };
    let (_, light) = theme::LIGHT.iter().find(|(dark, _)| is_faded_from(*dark))?;
    Some(light.gamma_multiply_u8(color.a()))
}
