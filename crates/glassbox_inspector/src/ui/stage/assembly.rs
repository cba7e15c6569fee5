use super::{Page, counted, formula, numbers};
use crate::ui::{Inspected, widgets};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Assembly",
    looks: &[(
        Look::Triangles,
        "Triangles",
        "Each triangle in a colour of its own.",
    )],
    headline: |readings| counted(readings, |counts| counts.triangles),
    unit: "triangles",
    explanation: "A mesh is a list of vertices and a list of indices into it. Every three indices \
        make a triangle, so neighbouring triangles can share their corners.",
};

#[derive(Default)]
pub struct State {}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, _state: &mut State) {
    formula(ui, "corner(t, k) = vertices[indices[3t + k]]");
    numbers(ui, inspected, |ui, counts| {
        widgets::count(ui, "Mesh instances", counts.instances);
        widgets::count(ui, "Vertices", counts.vertices);
        widgets::count(ui, "Triangles", counts.triangles);
        widgets::count(ui, "Clusters of up to 128 triangles", counts.clusters);
    });
}
