//! What places a mesh or a camera.

use super::{fields::Fields, speed_for, subject, vector};
use crate::{
    settings::{Setting, TransformSettings, Turn},
    ui::{Inspected, widgets},
};
use bevy::prelude::{Quat, Transform, Vec3};
use bevy_egui::egui::Ui;

const ORBIT_DEGREES: f32 = 20.0;

/// In the order in which they act on a vertex.
pub fn of_mesh(ui: &mut Ui, inspected: &mut Inspected) {
    let speed = speed_for(subject(inspected).1);
    let Some(selected) = &mut inspected.selected else {
        return;
    };
    let transform = &mut selected.settings.transform;
    let tooltip = "Stretches the mesh along its own axes. A negative factor mirrors it, and zero \
        would flatten it.";
    vector(ui, ("Scale", tooltip), &mut transform.scale, 0.01);
    turn_and_move(ui, transform, speed);
}

pub fn of_camera(ui: &mut Ui, inspected: &mut Inspected) {
    let speed = speed_for(subject(inspected).1);
    turn_and_move(ui, &mut inspected.settings.transform, speed);
    orbit(ui, inspected);
}

fn turn_and_move(ui: &mut Ui, transform: &mut TransformSettings, speed: f32) {
    let tooltip = "About x, y and z: pitch, yaw and roll. Roll acts first, then pitch, then yaw.";
    widgets::row(
        ui,
        ("Rotation", tooltip),
        &mut transform.turn,
        |ui, turn| {
            let mut degrees = turn.degrees();
            let edited = Fields::degrees(tooltip).coordinates(ui, degrees.as_mut());
            edited.then(|| Turn::from_degrees(degrees))
        },
    );
    let tooltip =
        "Its translation: where its origin is, in its parent's space or else in the world.";
    vector(ui, ("Position", tooltip), &mut transform.position, speed);
}

/// Buttons that swing the camera round what it looks at.
pub fn orbit(ui: &mut Ui, inspected: &mut Inspected) {
    let Some(chain) = inspected.chain else {
        return;
    };
    let now = Transform::from_matrix(chain.view_from_world.inverse()).rotation;
    let tooltip = "Swings the camera round what it looks at, by its position and rotation.";
    let ways = [
        ("⬅", Vec3::NEG_Y),
        ("➡", Vec3::Y),
        ("⬆", now * Vec3::NEG_X),
        ("⬇", now * Vec3::X),
    ];
    let (distance, _) = subject(inspected);
    let transform = &mut inspected.settings.transform;
    // It is the position and the rotation that are marked.
    widgets::row(ui, ("Orbit", tooltip), &mut Setting::new(()), |ui, ()| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (arrow, axis) in ways {
            if ui.button(arrow).on_hover_text(tooltip).clicked() {
                let swing = Quat::from_axis_angle(axis, ORBIT_DEGREES.to_radians());
                transform.orbit_to(swing * now, chain.view_from_world, distance);
            }
        }
        None
    });
}
