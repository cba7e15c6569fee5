//! Flatland from above, with x to the right and z downwards.

use super::{
    land::{AXES, Land, Pose, Shape},
    screen::Sight,
    style,
};
use bevy::math::Vec2;
use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, Id, Mesh, Painter, Pos2, Rect, Response, Sense, Stroke, Ui,
    epaint, pos2, vec2,
};

const POINTS_PER_UNIT: f32 = 44.0;

/// A place in [`Land::shapes`], and one in that shape's corners.
#[derive(Clone, Copy, PartialEq)]
pub struct Vertex {
    pub shape: usize,
    pub corner: usize,
}

impl Default for Vertex {
    /// One that the eye can see at the start.
    fn default() -> Self {
        Self {
            shape: 0,
            corner: 2,
        }
    }
}

pub fn show(ui: &mut Ui, land: &mut Land, chosen: &mut Vertex, sight: &Sight, pixel: Option<u32>) {
    let map = Map {
        ui,
        painter: ui.painter_at(ui.max_rect()),
        rect: ui.max_rect(),
        unit: POINTS_PER_UNIT * style::scale(ui),
    };
    map.grid();
    map.view(land.eye.pose, sight);
    for (index, shape) in land.shapes.iter_mut().enumerate() {
        map.shape(index, shape, chosen);
    }

    let (eye, shape) = (land.eye.pose, &land.shapes[chosen.shape]);
    let corner = map.place(shape.pose.place(shape.corners[chosen.corner]));
    map.painter.line_segment(
        [map.place(eye.position), corner],
        Stroke::new(1.0, style::CHOSEN),
    );
    map.painter.circle_filled(corner, 5.0, style::CHOSEN);
    if let Some(pixel) = pixel {
        map.ray(eye, sight, pixel);
    }
    map.eye(&mut land.eye.pose);
}

struct Map<'a> {
    ui: &'a Ui,
    painter: Painter,
    rect: Rect,
    /// In points.
    unit: f32,
}

impl Map<'_> {
    fn place(&self, point: Vec2) -> Pos2 {
        self.rect.center() + vec2(point.x, point.y) * self.unit
    }

    fn point_at(&self, place: Pos2) -> Vec2 {
        let offset = (place - self.rect.center()) / self.unit;
        Vec2::new(offset.x, offset.y)
    }

    fn grid(&self) {
        self.painter.rect_filled(self.rect, 4.0, style::BACKDROP);
        for line in -8_i8..=8 {
            let at = self.place(Vec2::splat(line.into()));
            let stroke = Stroke::new(1.0, if line == 0 { style::LINE } else { style::PAGE });
            self.painter.vline(at.x, self.rect.y_range(), stroke);
            self.painter.hline(self.rect.x_range(), at.y, stroke);
        }
        for (axis, (name, color)) in Vec2::AXES.into_iter().zip(AXES) {
            let ends = [Vec2::ZERO, axis].map(|end| self.place(end));
            self.painter.line_segment(ends, Stroke::new(1.5, color));
            self.painter.text(
                self.place(axis * 1.2),
                Align2::CENTER_CENTER,
                name,
                style::label_font(self.ui),
                color,
            );
        }
    }

    /// The part of the world that is in view, with the picture along its near line.
    fn view(&self, eye: Pose, sight: &Sight) {
        let corners = [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)]
            .map(|(across, depth)| self.place(eye.place(sight.unproject(across, depth))));
        let [near_left, near_right, far_right, _] = corners;
        let (fill, outline) = (
            style::ACCENT.gamma_multiply(0.06),
            Stroke::new(1.0, style::ACCENT),
        );
        self.painter
            .add(egui::Shape::convex_polygon(corners.to_vec(), fill, outline));
        for end in [near_left, near_right] {
            self.painter.line_segment(
                [self.place(eye.position), end],
                Stroke::new(1.0, style::LINE),
            );
        }
        for (end, name) in [(near_right, "near"), (far_right, "far")] {
            self.painter.text(
                end + vec2(8.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                style::label_font(self.ui),
                style::ACCENT,
            );
        }

        let thickness = 7.0 * (near_left - near_right).normalized().rot90();
        let mut strip = Mesh::with_texture(sight.picture);
        for (end, across) in [(near_left, 0.0), (near_right, 1.0)] {
            strip
                .vertices
                .extend([end, end + thickness].map(|pos| epaint::Vertex {
                    pos,
                    uv: pos2(across, 0.5),
                    color: Color32::WHITE,
                }));
        }
        strip.indices = vec![0, 1, 2, 2, 1, 3];
        self.painter.add(strip);
    }

    /// Through the middle of a pixel, as far as the depth buffer says.
    fn ray(&self, eye: Pose, sight: &Sight, pixel: u32) {
        let across = (pixel as f32 + 0.5) / sight.pixels() as f32;
        let hit = sight.hit(pixel);
        let end = self.place(eye.place(sight.unproject(across, hit.map_or(0.0, |hit| hit.depth))));
        self.painter.line_segment(
            [self.place(eye.position), end],
            Stroke::new(1.5, Color32::WHITE),
        );
        if hit.is_some() {
            self.painter.circle_filled(end, 4.0, Color32::WHITE);
        }
    }

    fn shape(&self, index: usize, shape: &mut Shape, chosen: &mut Vertex) {
        let (id, color) = (Id::new(shape.name), style::color32(shape.color));
        self.handles(id, &mut shape.pose, 0.8, 1.5, color);

        let place = |local| self.place(shape.pose.place(local));
        let outline = shape.corners.iter().copied().map(place).collect();
        self.painter.add(egui::Shape::convex_polygon(
            outline,
            color.gamma_multiply(0.15),
            Stroke::NONE,
        ));
        for (ends, color) in shape.edges() {
            self.painter
                .line_segment(ends.map(place), Stroke::new(3.0, style::color32(color)));
        }
        for (corner, at) in shape.corners.iter().copied().map(place).enumerate() {
            let response = self.interact(id.with(corner), at, 8.0, Sense::click());
            self.painter
                .circle_filled(at, if response.hovered() { 5.0 } else { 3.0 }, color);
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                *chosen = Vertex {
                    shape: index,
                    corner,
                };
            }
        }
    }

    fn eye(&self, pose: &mut Pose) {
        self.handles(Id::new("eye"), pose, 0.3, 1.0, style::TEXT);
        let at = self.place(pose.position);
        self.painter.circle_filled(at, 7.0, style::TEXT);
        self.painter.text(
            at + vec2(12.0, 0.0),
            Align2::LEFT_CENTER,
            "eye",
            style::label_font(self.ui),
            style::TEXT,
        );
    }

    /// Lets `pose` be dragged within `radius` of its origin, and turned by a ring on an `arm`.
    fn handles(&self, id: Id, pose: &mut Pose, radius: f32, arm: f32, color: Color32) {
        let center = self.place(pose.position);
        let body = self.interact(id.with("body"), center, radius * self.unit, Sense::drag());
        if body.dragged() {
            pose.position = self.point_at(self.rect.shrink(8.0).clamp(center + body.drag_delta()));
        }
        body.on_hover_cursor(CursorIcon::Grab);

        let ring_at = |pose: &Pose| self.place(pose.place(Vec2::NEG_Y * arm));
        let ring = self.interact(id.with("ring"), ring_at(pose), 10.0, Sense::drag());
        if let Some(pointer) = ring.interact_pointer_pos() {
            pose.face(self.point_at(pointer));
        }
        let arm = [self.place(pose.position), ring_at(pose)];
        self.painter
            .line_segment(arm, Stroke::new(1.0, color.gamma_multiply(0.4)));
        let size = if ring.hovered() { 7.0 } else { 5.5 };
        self.painter
            .circle(arm[1], size, style::BACKDROP, Stroke::new(1.5, color));
        ring.on_hover_cursor(CursorIcon::Grab);
    }

    fn interact(&self, id: Id, center: Pos2, radius: f32, sense: Sense) -> Response {
        let square = Rect::from_center_size(center, egui::Vec2::splat(2.0 * radius));
        self.ui.interact(square.intersect(self.rect), id, sense)
    }
}
