//! The labels and handles over the picture.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, CursorIcon, FontId, Rect, Sense, Stroke, Ui};
use bevy_glassbox::inspector::AppChanges;

use super::{Axes, CROSS, Pair, Tip, VECTORS, arrows::REACH, panel};
use crate::{
    Sight,
    kit::{props::Eye, style},
};

/// A dragged tip keeps to multiples of its inverse, so that the sums stay easy to follow.
const STEPS_PER_UNIT: f32 = 10.0;
const RADIANS_PER_POINT: f32 = 0.008;

pub fn show(
    In(mut room): In<Ui>,
    camera: Single<(&Camera, &GlobalTransform, &mut Transform), With<Eye>>,
    mut axes: Single<&mut Transform, (With<Axes>, Without<Eye>)>,
    mut tips: Query<(Entity, &Tip, &mut Transform), (Without<Axes>, Without<Eye>)>,
    mut changes: ResMut<AppChanges>,
) {
    let (camera, eye, mut place) = camera.into_inner();
    let sight = Sight::new(&room, camera, eye);
    let background = room.interact(room.max_rect(), room.id().with("turn"), Sense::drag());
    if background.dragged() {
        let by = -RADIANS_PER_POINT * background.drag_delta();
        let turn = Quat::from_rotation_y(by.x) * Quat::from_axis_angle(*place.right(), by.y);
        place.rotate_around(Vec3::ZERO, turn);
    }

    let mut pair = Pair::of(tips.iter().map(|(_, tip, transform)| (tip, transform)));
    let chart = Chart {
        ui: &room,
        sight,
        axes: **axes,
    };
    chart.labels(pair);
    for (vector, (name, color)) in pair.0.iter_mut().zip(VECTORS) {
        chart.handle(name, vector, color);
    }

    let mut is_left_handed = axes.scale.z < 0.0;
    let ui = &mut style::side_panel(&mut room, Align::Max, 440.0);
    panel::show(ui, &mut pair, &mut is_left_handed);
    if is_left_handed != (axes.scale.z < 0.0) {
        axes.scale.z *= -1.0;
    }
    for (entity, tip, mut transform) in &mut tips {
        let mut other = transform.translation;
        if other != pair.0[tip.0] {
            transform.translation = pair.0[tip.0];
            changes.push(move |world| {
                if let Some(mut transform) = world.get_mut::<Transform>(entity) {
                    std::mem::swap(&mut transform.translation, &mut other);
                }
            });
        }
    }
}

struct Chart<'a> {
    ui: &'a Ui,
    sight: Sight,
    axes: Transform,
}

impl Chart<'_> {
    fn place(&self, vector: Vec3) -> Option<egui::Pos2> {
        self.sight.place(self.axes.transform_point(vector))
    }

    /// Just beyond the tip of `vector`.
    fn label(&self, text: &str, vector: Vec3, color: egui::Color32) {
        self.label_turned(text, vector, color, 0.0);
    }

    /// `radians` round from there.
    fn label_turned(&self, text: &str, vector: Vec3, color: egui::Color32, radians: f32) {
        if let Some((origin, tip)) = self.place(Vec3::ZERO).zip(self.place(vector)) {
            let painter = self.ui.painter_at(self.ui.max_rect());
            let text = painter.layout_no_wrap(text.into(), FontId::proportional(20.0), color);
            let way = egui::Vec2::angled((tip - origin).angle() + radians);
            let at = tip + way * (0.5 * text.size() + egui::Vec2::splat(16.0));
            painter.galley(
                Align2::CENTER_CENTER.anchor_size(at, text.size()).min,
                text,
                color,
            );
        }
    }

    fn labels(&self, pair: Pair) {
        for (axis, (name, color)) in Vec3::AXES.into_iter().zip(style::AXES) {
            self.label(name, (REACH + 0.2) * axis, color);
        }
        for (vector, (name, color)) in pair.0.into_iter().zip(VECTORS) {
            self.label(name, vector, style::color32(color));
        }
        if let Some(([u, v, _], angle)) = pair.basis().zip(pair.angle()) {
            // Off its line, as it often lies along the z axis.
            self.label_turned("a×b", pair.cross(), style::color32(CROSS), 1.6);
            let (sin, cos) = (angle / 2.0).sin_cos();
            let degrees = format!("{:.0}°", angle.to_degrees());
            self.label(&degrees, 0.5 * (cos * u + sin * v), style::TEXT);
        }
    }

    fn handle(&self, name: &str, vector: &mut Vec3, color: Color) {
        let Some(at) = self.place(*vector) else {
            return;
        };
        let target = Rect::from_center_size(at, egui::Vec2::splat(32.0));
        let handle = (self.ui).interact(target, self.ui.id().with(name), Sense::drag());
        let width = if handle.hovered() { 3.0 } else { 1.5 };
        let ring = Stroke::new(width, style::color32(color));
        (self.ui.painter_at(self.ui.max_rect())).circle_stroke(at, 12.0, ring);

        let tip = self.axes.transform_point(*vector);
        let pointer = handle.interact_pointer_pos().filter(|_| handle.dragged());
        let to = pointer.and_then(
            |pointer| match self.ui.input(|input| input.modifiers.shift) {
                true => self.sight.on_line(pointer, tip, Dir3::Z),
                false => self.sight.on_plane(pointer, tip, Vec3::Z),
            },
        );
        if let Some(to) = to {
            let to = self.axes.compute_affine().inverse().transform_point3(to);
            let snapped = (to * STEPS_PER_UNIT).round() / STEPS_PER_UNIT;
            *vector = snapped.clamp(Vec3::splat(-REACH), Vec3::splat(REACH));
        }
        handle.on_hover_cursor(CursorIcon::Grab);
    }
}
