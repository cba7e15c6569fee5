use super::{Page, counted, formula, numbers, ratio};
use crate::ui::{Inspected, widgets};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Interpolate",
    looks: &[(
        Look::Barycentrics,
        "Barycentrics",
        "The weights of the three corners as red, green and blue.",
    )],
    headline: |readings| counted(readings, |counts| counts.fragments),
    unit: "fragments",
    explanation: "A fragment mixes the values v at its triangle's corners, with weights b that \
        say how close it is to each on screen. Dividing by each corner's w undoes the \
        perspective, without which textures would bend.",
};

#[derive(Default)]
pub struct State {}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, _state: &mut State) {
    formula(ui, "value = Σ(b · v / w) / Σ(b / w)");
    numbers(ui, inspected, |ui, counts| {
        widgets::count(ui, "Fragments", counts.fragments);
        let triangles = counts.fates.rasterized;
        ratio(ui, "Fragments per triangle", counts.fragments, triangles);
    });
}
