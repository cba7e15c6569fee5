//! Saving the presented picture.

use crate::ui::{Inspected, Saving, files::PathField, widgets};
use bevy_egui::egui::Ui;

pub struct State(PathField);

impl Default for State {
    fn default() -> Self {
        Self(PathField::new("frame.png"))
    }
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let (width, height) = inspected.readings.size.into();
    let what = format!("The camera's finished picture, {width} × {height}, without these panels.");
    widgets::note(ui, what);
    if let Some(path) = state.0.save(ui, "Save as PNG") {
        inspected.requests.save_picture = Some(path);
    }
    match &inspected.readings.saving {
        Saving::NotAsked => {}
        Saving::Busy => widgets::note(ui, "Saving…"),
        Saving::Saved(path) => widgets::note(ui, format!("Saved {}", path.display())),
        Saving::Failed(why) => widgets::error(ui, why),
    }
}
