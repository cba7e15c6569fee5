//! A small flat drawing, with y up and the same scale both ways.

use super::theme;
use bevy::math::{Rect, Vec2, Vec3};
use bevy_egui::egui::{self, Color32, FontId, Painter, Pos2, Sense, Shape, Stroke, Ui, vec2};

/// It takes half of what is left of the panel, within these heights.
const LOWEST: f32 = 96.0;
const TALLEST: f32 = 200.0;
/// Room for the labels.
const MARGIN: f32 = 18.0;

pub struct Sketch {
    painter: Painter,
    place: egui::Rect,
    centre: Vec2,
    scale: f32,
}

impl Sketch {
    /// Fitted around `points`. `None`, and no room taken, if they are all in one place or not finite.
    pub fn around(ui: &mut Ui, points: &[Vec2]) -> Option<Self> {
        let bounds = points
            .iter()
            .fold(Rect::EMPTY, |all, point| all.union_point(*point));
        let height = (ui.available_height() / 2.0).clamp(LOWEST, TALLEST);
        let size = vec2(ui.available_width(), height);
        let room = Vec2::new(size.x, size.y) - 2.0 * MARGIN;
        let scale = (room / bounds.size()).min_element();
        if !(scale > 0.0 && scale.is_finite() && points.iter().all(|point| point.is_finite())) {
            return None;
        }
        let (place, _) = ui.allocate_exact_size(size, Sense::hover());
        let painter = ui.painter_at(place);
        painter.rect_filled(place, theme::RADIUS, theme::BACKDROP);
        Some(Self {
            painter,
            place,
            centre: bounds.center(),
            scale,
        })
    }

    fn at(&self, point: Vec2) -> Pos2 {
        let offset = (point - self.centre) * self.scale;
        self.place.center() + vec2(offset.x, -offset.y)
    }

    pub fn outline(&self, corners: &[Vec2], stroke: Stroke) {
        // Edge by edge, since a path's mitres shoot out of a thin triangle's corners.
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let ends = [self.at(*from), self.at(*to)];
            if ends.iter().all(|end| end.is_finite()) {
                self.painter.line_segment(ends, stroke);
            }
        }
    }

    /// `corners` must be convex.
    pub fn fill(&self, corners: &[Vec2], color: Color32) {
        let mut fan = egui::Mesh::default();
        for corner in corners {
            fan.colored_vertex(self.at(*corner), color);
        }
        for last in 2..corners.len() as u32 {
            fan.add_triangle(0, last - 1, last);
        }
        self.painter.add(Shape::mesh(fan));
    }

    /// A head halfway along an edge.
    pub fn direction(&self, from: Vec2, to: Vec2, stroke: Stroke) {
        let tip = self.at(from.midpoint(to));
        let back = 7.0 * (self.at(from) - self.at(to)).normalized();
        for side in [-0.6, 0.6] {
            let barb = tip + back + side * back.rot90();
            self.painter.line_segment([tip, barb], stroke);
        }
    }

    pub fn dot(&self, point: Vec2, radius: f32, color: Color32) {
        self.painter.circle_filled(self.at(point), radius, color);
    }

    /// A dot, with its name on the side away from `inside`.
    pub fn corner(&self, point: Vec2, inside: Vec2, name: &str, color: Color32) {
        self.dot(point, 3.0, color);
        let dot = self.at(point);
        let text = (self.painter).layout_no_wrap(name.to_owned(), FontId::monospace(11.5), color);
        let away = (dot - self.at(inside)).normalized();
        let centre = dot + away * (text.size() / 2.0 + vec2(6.0, 3.0));
        (self.painter).galley(centre - text.size() / 2.0, text, color);
    }
}

/// Lays points flat, as seen from the side that `normal` points to, with y as near to up as it can be.
pub fn flattener(normal: Vec3) -> impl Fn(Vec3) -> Vec2 {
    let normal = normal.normalize_or(Vec3::Z);
    let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
    let up = normal.cross(right);
    move |point| Vec2::new(point.dot(right), point.dot(up))
}
