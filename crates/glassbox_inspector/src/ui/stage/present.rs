use super::{Page, formula};
use crate::ui::{Inspected, Readings, widgets};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Present",
    looks: &[(
        Look::Presented,
        "Finished",
        "The picture after post-processing.",
    )],
    headline: |readings| milliseconds(readings).map(|ms| format!("{ms:.1}")),
    unit: "ms per frame",
    explanation: "The samples of each pixel are averaged, post-processed and sent to the display. \
        A 60 Hz display wants a new frame every 16.7 ms, and shows the old one again if it is late.",
};

fn milliseconds(readings: &Readings) -> Option<f64> {
    readings.frame_time.map(|time| time.as_secs_f64() * 1e3)
}

#[derive(Default)]
pub struct State {}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, _state: &mut State) {
    formula(ui, "frames per second = 1000 / frame time in ms");
    widgets::section(ui, "This frame");
    let size = inspected.readings.size;
    widgets::reading(ui, "Pixels", format!("{} × {}", size.x, size.y));
    if let Some(ms) = milliseconds(inspected.readings) {
        widgets::reading(ui, "Frame time", format!("{ms:.1} ms"));
        widgets::reading(ui, "Frames per second", format!("{:.1}", 1e3 / ms));
        widgets::note(ui, "These include the inspector, and any wait for v-sync.");
    }
}
