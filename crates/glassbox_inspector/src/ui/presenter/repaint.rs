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
    adjust_colors(shape, lighten);
    thicken(shape);
}

/// A colour that is not the theme's is data, and stays.
fn lighten(color: &mut Color32) {
    let alpha = color.a();
    let tolerance = if alpha == u8::MAX { 0 } else { TOLERANCE };
    let is_faded_from = |dark: Color32| {
        let mut channels =
            (dark.gamma_multiply_u8(alpha).to_array().into_iter()).zip(color.to_array());
        channels.all(|(expected, found)| expected.abs_diff(found) <= tolerance)
    };
    if let Some((_, light)) = theme::LIGHT.iter().find(|(dark, _)| is_faded_from(*dark)) {
        *color = light.gamma_multiply_u8(alpha);
    }
}

fn thicken(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(thicken),
        Shape::LineSegment { stroke, .. } => stroke.width *= THICKER,
        Shape::Path(path) => path.stroke.width *= THICKER,
        Shape::Circle(circle) => circle.stroke.width *= THICKER,
        _ => {}
    }
}
