//! The Camera panel: the large live picture.

use super::{
    Inspected,
    pictures::{self, Slot},
    widgets,
};
use bevy_egui::egui::{Sense, Ui};
use glassbox_probe::Look;

/// Returns whether the pointer is on the picture, or dragging from it.
pub fn show(ui: &mut Ui, inspected: &mut Inspected) -> bool {
    if inspected.readings.inactive {
        widgets::placeholder(ui, "This camera is not active, so it draws nothing.");
        return false;
    }
    let look = inspected.pictures.camera_look.unwrap_or(Look::Presented);
    let room = ui.available_rect_before_wrap();
    let rect = pictures::letterbox(room, inspected.readings.size);
    let picture = ui.allocate_rect(rect, Sense::click_and_drag());
    inspected.pictures.paint(ui, Slot::Camera, look, rect);
    if ui.input(|input| input.pointer.any_down()) {
        picture.is_pointer_button_down_on()
    } else {
        picture.contains_pointer()
    }
}
