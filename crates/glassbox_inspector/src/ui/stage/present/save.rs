//! Saving the presented picture.

use crate::ui::{Inspected, files::PathField, widgets};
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
    state.0.save_picture(ui, inspected);
}
