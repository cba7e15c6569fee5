//! The top row: renderer, camera, and the way out.

use super::{Inspected, Outcome, Scene, theme, widgets};
use crate::settings::Setting;
use bevy::prelude::Entity;
use bevy_egui::egui::{Align, ComboBox, Layout, RichText, Ui};

pub fn show(ui: &mut Ui, scene: &Scene, inspected: Option<&mut Inspected>, outcome: &mut Outcome) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Inspector").size(16.0).strong());
        ui.add_space(16.0);
        if let Some(inspected) = inspected {
            if scene.cameras.len() > 1 {
                outcome.picked_camera = camera_picker(ui, scene, inspected.camera);
                ui.add_space(16.0);
            }
            renderer(ui, &mut inspected.settings.glassbox);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let text = match scene.toggle_key {
                Some(key) => format!("Close ({key:?})"),
                None => "Close".to_owned(),
            };
            let tooltip = "Back to the app. Your changes stay.";
            outcome.close = ui.button(text).on_hover_text(tooltip).clicked();
        });
    });
}

fn camera_picker(ui: &mut Ui, scene: &Scene, current: Entity) -> Option<Entity> {
    let shown = scene.cameras.iter().find(|camera| camera.entity == current);
    let mut picked = current;
    ComboBox::from_id_salt("camera")
        .selected_text(shown.map_or("", |camera| &camera.name))
        .show_ui(ui, |ui| {
            for camera in scene.cameras {
                ui.selectable_value(&mut picked, camera.entity, &camera.name);
            }
        })
        .response
        .on_hover_text("The camera that every panel shows and edits.");
    (picked != current).then_some(picked)
}

fn renderer(ui: &mut Ui, glassbox: &mut Setting<bool>) {
    let tooltip = "Who draws this camera's meshes. With default settings, both give one picture.";
    widgets::label(ui, "Renderer", tooltip, glassbox);
    let alternatives = [
        (true, "Glassbox", "Every stage can be seen and changed."),
        (false, "Bevy", "Bevy's own passes, to compare with."),
    ];
    if let Some(on) = widgets::segments(ui, glassbox.get(), &alternatives) {
        glassbox.set(on);
    }
    widgets::reset(ui, glassbox);
    if !glassbox.get() {
        ui.colored_label(theme::NOTICE, "Stage pictures and counts need Glassbox.");
    }
}
