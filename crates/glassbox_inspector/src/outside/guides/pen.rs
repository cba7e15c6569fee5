//! Paints lines, faces and labels that are given in homogeneous coordinates.

use super::{
    homogeneous,
    labels::{self, FONT, Label, Rank},
};
use crate::ui::theme;
use bevy::math::{DMat4, DVec4};
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, text::LayoutJob, vec2};

pub struct Pen {
    painter: Painter,
    picture: Rect,
    clip_from_display: DMat4,
    clip_from_points: DMat4,
    labels: Vec<Label>,
    covered: Vec<Rect>,
}

impl Pen {
    /// Labels keep off what is `covered`.
    pub fn new(
        painter: Painter,
        picture: Rect,
        clip_from_display: DMat4,
        covered: Vec<Rect>,
    ) -> Self {
        Self {
            painter,
            picture,
            clip_from_display,
            clip_from_points: clip_from_display,
            labels: Vec::new(),
            covered,
        }
    }

    /// Sets the space of the points that follow, and how strongly they are painted.
    pub fn draw_in(&mut self, display_from_points: DMat4, opacity: f32) {
        self.clip_from_points = self.clip_from_display * display_from_points;
        self.painter.set_opacity(opacity);
    }

    /// From the outside camera, along its axis.
    pub fn distance(&self, point: DVec4) -> f64 {
        let clip = self.clip_from_points * point;
        clip.w / clip.z
    }

    pub fn line(&self, from: DVec4, to: DVec4, stroke: Stroke) {
        let ends = homogeneous::clip_segment([from, to].map(|end| self.clip_from_points * end));
        if let Some([Some(from), Some(to)]) = ends.map(|ends| ends.map(|end| self.divide(end))) {
            self.painter.line_segment([from, to], stroke);
        }
    }

    pub fn outline(&self, corners: &[DVec4], stroke: Stroke) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, stroke);
        }
    }

    pub fn arrow(&self, from: DVec4, to: DVec4, stroke: Stroke) {
        // A dark edge, so that it shows over a pale mesh too.
        let edge = Stroke::new(stroke.width + 2.0, theme::BACKDROP.gamma_multiply(0.6));
        self.line(from, to, edge);
        self.line(from, to, stroke);
        if let (Some(tail), Some(tip)) = (self.place(from), self.place(to))
            && tail.distance(tip) > 10.0
        {
            let along = (tip - tail).normalized();
            let (base, across) = (tip - 7.0 * along, 3.0 * along.rot90());
            let head = vec![tip + along, base - across, base + across];
            self.painter
                .add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
        }
    }

    /// Fills a convex polygon. It is a bare mesh, since egui's feathering grows spikes on a face
    /// that is seen edge on.
    pub fn fill(&self, corners: &[DVec4], color: Color32) {
        let corners = corners.iter().map(|&corner| self.clip_from_points * corner);
        let mut mesh = Mesh::default();
        for corner in homogeneous::clip_polygon(corners.collect()) {
            if let Some(place) = self.divide(corner) {
                mesh.colored_vertex(place, color);
            }
        }
        for last in 2..mesh.vertices.len() as u32 {
            mesh.add_triangle(0, last - 1, last);
        }
        self.painter.add(mesh);
    }

    pub fn dot(&self, point: DVec4, radius: f32, color: Color32) {
        if let Some(center) = self.place(point) {
            self.painter
                .circle(center, radius, color, Stroke::new(1.0, theme::BACKDROP));
        }
    }

    pub fn label(&mut self, point: DVec4, text: impl Into<String>, color: Color32, rank: Rank) {
        self.rich_label(
            point,
            LayoutJob::simple_singleline(text.into(), FONT, color),
            rank,
        );
    }

    pub fn rich_label(&mut self, point: DVec4, text: LayoutJob, rank: Rank) {
        let opacity = self.painter.opacity();
        if let Some(point) = self.place(point).filter(|_| opacity > 0.05) {
            self.labels.push(Label {
                point,
                text,
                rank,
                opacity,
            });
        }
    }

    /// Paints the labels, over all the lines.
    pub fn finish(mut self) {
        self.painter.set_opacity(1.0);
        labels::paint(&self.painter, self.picture, self.labels, self.covered);
    }

    fn place(&self, point: DVec4) -> Option<Pos2> {
        let clip = self.clip_from_points * point;
        self.divide(clip).filter(|_| homogeneous::is_inside(clip))
    }

    fn divide(&self, clip: DVec4) -> Option<Pos2> {
        let ndc = vec2((clip.x / clip.w) as f32, (-clip.y / clip.w) as f32);
        let place = self.picture.center() + 0.5 * ndc * self.picture.size();
        (clip.w > 0.0 && place.is_finite()).then_some(place)
    }
}
