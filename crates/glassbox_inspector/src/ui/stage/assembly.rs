use super::{Page, counted, formula, numbers};
use crate::ui::{Inspected, widgets};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Assembly",
    look: Look::Triangles,
    caption: "Each triangle in a colour of its own.",
    headline: |readings| counted(readings, |counts| counts.triangles),
    unit: "triangles",
    explanation: "A mesh is a list of vertices and a list of indices into it. Every three indices \
        make a triangle, so neighbouring triangles can share their corners.",
    body,
};

fn body(ui: &mut Ui, inspected: &mut Inspected) {
    formula(ui, "corner(t, k) = vertices[indices[3t + k]]");
    numbers(ui, inspected, |ui, counts| {
        widgets::count(ui, "Mesh instances", counts.instances);
        widgets::count(ui, "Vertices", counts.vertices);
        widgets::count(ui, "Triangles", counts.triangles);
        widgets::count(ui, "Clusters of up to 128 triangles", counts.clusters);
    });
}
