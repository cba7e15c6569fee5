//! The three arrows that keep a drag to one axis.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use glassbox_scenes::{Sight, style};

/// In points, when an arrow lies square to the view.
const ARROW_LENGTH: f32 = 80.0;
/// How near a handle the pointer must be, in points.
pub const REACH: f32 = 10.0;
pub const OUTLINE: Color32 = Color32::from_black_alpha(200);

/// One along each of the world's axes.
pub struct Arrows {
    pub origin: Vec3,
    from: Pos2,
    /// `None` for one that points at the eye, and so is no use.
    tips: [Option<Pos2>; 3],
}

impl Arrows {
    pub fn new(sight: &Sight, origin: Vec3) -> Option<Self> {
        let from = sight.place(origin)?;
        let beside = from + ARROW_LENGTH * egui::Vec2::X;
        let length = sight
            .on_plane(beside, origin, *sight.eye.back())?
            .distance(origin);
        let tip = |axis| sight.place(origin + length * axis);
        let tips = Vec3::AXES.map(|axis| tip(axis).filter(|it| it.distance(from) > 2.5 * REACH));
        Some(Self { origin, from, tips })
    }

    pub fn axis_at(&self, pointer: Pos2) -> Option<usize> {
        let miss = |axis: usize| {
            let along = self.tips[axis]? - self.from;
            let share = (pointer - self.from).dot(along) / along.length_sq();
            let miss = pointer.distance(self.from + share.clamp(0.3, 1.0) * along);
            (miss < REACH).then_some((axis, miss))
        };
        let nearest = (0..3).filter_map(miss).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(axis, _)| axis)
    }

    pub fn is_middle_at(&self, pointer: Pos2) -> bool {
        self.from.distance(pointer) < REACH
    }

    pub fn paint(&self, painter: &Painter, hot: Option<usize>) {
        for (axis, (tip, (name, color))) in self.tips.into_iter().zip(style::AXES).enumerate() {
            let Some(tip) = tip else {
                continue;
            };
            let width = if hot == Some(axis) { 5.0 } else { 3.0 };
            let way = (tip - self.from).normalized();
            let (neck, side) = (tip - 14.0 * way, (width + 3.0) * way.rot90());
            painter.line_segment([self.from, neck], Stroke::new(width + 2.0, OUTLINE));
            painter.line_segment([self.from, neck], Stroke::new(width, color));
            let head = vec![tip, neck - side, neck + side];
            painter.add(Shape::convex_polygon(
                head,
                color,
                Stroke::new(1.0, OUTLINE),
            ));
            tag(
                painter,
                tip + 12.0 * way,
                Align2::CENTER_CENTER,
                name,
                color,
            );
        }
        painter.circle(self.from, 6.0, style::CHOSEN, Stroke::new(1.5, OUTLINE));
    }
}

/// Text that can be read over any picture.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, color: Color32) {
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(14.0), color);
    let place = anchor.anchor_size(at, text.size());
    painter.rect_filled(place.expand2(egui::vec2(4.0, 1.0)), 3.0, OUTLINE);
    painter.galley(place.min, text, color);
}
