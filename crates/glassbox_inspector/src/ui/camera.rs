//! The Camera panel: the large live picture.

use super::{
    Inspected, Selection,
    pictures::{self, Pictures, Slot},
    theme, widgets,
};
use bevy::color::ColorToPacked;
use bevy_egui::egui::{Color32, Sense, Ui};
use glassbox_probe::Look;

/// Returns whether the pointer is on the picture, or dragging from it.
pub fn show(
    ui: &mut Ui,
    inspected: &Inspected,
    selection: &mut Selection,
    pictures: &mut Pictures,
) -> bool {
    let stage_look = selection.stage.look();
    let available =
        inspected.settings.glassbox.get() || pictures::works_without_glassbox(stage_look);
    let shows_stage = |selection: &Selection| selection.stage_look && available;

    ui.horizontal_wrapped(|ui| {
        let stage_label = format!("{} stage", selection.stage.name());
        let alternatives = [
            (false, "Finished", "What the window shows."),
            (true, &*stage_label, selection.stage.caption()),
        ];
        if let Some(choice) = widgets::segments(ui, selection.stage_look, &alternatives) {
            selection.stage_look = choice;
        }
        if shows_stage(selection) {
            legend(ui, stage_look, selection.stage.caption());
        } else if selection.stage_look {
            let text = "This stage's picture needs Glassbox, so this is the finished one.";
            ui.colored_label(theme::NOTICE, text);
        }
    });

    if inspected.readings.inactive {
        widgets::placeholder(ui, "This camera is not active, so it draws nothing.");
        return false;
    }
    let look = if shows_stage(selection) {
        stage_look
    } else {
        Look::Presented
    };
    let room = ui.available_rect_before_wrap();
    let rect = pictures::letterbox(room, inspected.readings.size);
    let picture = ui.allocate_rect(rect, Sense::click_and_drag());
    pictures.paint(ui, Slot::Camera, look, rect);
    if ui.input(|input| input.pointer.any_down()) {
        picture.is_pointer_button_down_on()
    } else {
        picture.contains_pointer()
    }
}

fn legend(ui: &mut Ui, look: Look, caption: &str) {
    if look.legend().is_empty() {
        widgets::note(ui, caption);
    }
    for &(color, meaning) in look.legend() {
        let [r, g, b] = color.to_u8_array_no_alpha();
        widgets::swatch(ui, Color32::from_rgb(r, g, b));
        ui.label(meaning);
        ui.add_space(4.0);
    }
}
