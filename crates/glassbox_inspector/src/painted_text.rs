//! Tells a test where the inspector's widgets are.

use bevy::prelude::*;
use bevy_egui::egui::{self, Shape, epaint::ClippedShape};

/// Insert it, and after each frame it holds the text that the inspector's egui context painted.
///
/// A test finds a widget by its text, and then points and clicks with `WindowEvent` messages.
/// Text that is scrolled out of sight is left out.
#[doc(hidden)]
#[derive(Resource, Debug, Default, Clone)]
pub struct PaintedText(
    /// Each piece of text with its place, in logical pixels of the window, in painting order.
    pub Vec<(String, Rect)>,
);

impl PaintedText {
    /// Where exactly `text` was first painted.
    pub fn find(&self, text: &str) -> Option<Rect> {
        let found = self.0.iter().find(|(painted, _)| painted == text);
        found.map(|(_, rect)| *rect)
    }

    pub(crate) fn of(shapes: &[ClippedShape], zoom: f32) -> Self {
        let point = |at: egui::Pos2| zoom * Vec2::new(at.x, at.y);
        let mut all = Vec::new();
        for clipped in shapes {
            visit_text(&clipped.shape, &mut |text, rect| {
                if clipped.clip_rect.contains(rect.center()) {
                    let rect = Rect::from_corners(point(rect.min), point(rect.max));
                    all.push((text.to_owned(), rect));
                }
            });
        }
        Self(all)
    }
}

pub(crate) fn visit_text(shape: &Shape, visit: &mut impl FnMut(&str, egui::Rect)) {
    match shape {
        Shape::Text(text) => visit(text.galley.text(), text.visual_bounding_rect()),
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| visit_text(shape, visit)),
        _ => {}
    }
}
