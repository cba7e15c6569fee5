use super::{Page, counted, formula, numbers};
use crate::ui::{Inspected, widgets};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Clip",
    looks: &[(
        Look::Clipped,
        "Clipped",
        "Triangles that are cut, against whole ones.",
    )],
    headline: |readings| counted(readings, |counts| counts.fates.outside),
    unit: "triangles outside",
    explanation: "Triangles outside the volume that the camera sees are dropped, and those that \
        cross its edge are cut. This comes before the divide by w, which would turn what is \
        behind the eye upside down and put it in front.",
};

#[derive(Default)]
pub struct State {}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, _state: &mut State) {
    formula(ui, "inside if -w ≤ x, y ≤ w and 0 ≤ z ≤ w");
    numbers(ui, inspected, |ui, counts| {
        widgets::count(ui, "Triangles submitted", counts.triangles);
        widgets::count(ui, "Wholly outside", counts.fates.outside);
        widgets::count(ui, "Cut, and drawn in part", counts.cut);
    });
}
