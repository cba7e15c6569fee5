//! The Loupe panel: the picture close up, down to its samples.

use super::{Inspected, widgets};
use bevy_egui::egui::Ui;

#[derive(Default)]
pub struct State {}

pub fn show(ui: &mut Ui, _inspected: &mut Inspected, _state: &mut State) {
    widgets::placeholder(ui, "Click the camera's picture.");
}
