use super::{Page, counted, formula, numbers};
use crate::ui::{Inspected, matrix, widgets};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Vertex",
    looks: &[(
        Look::Vertices,
        "Vertices",
        "The edges of each triangle, and a dot on each vertex.",
    )],
    headline: |readings| counted(readings, |counts| counts.vertices),
    unit: "vertices",
    explanation: "Each vertex is placed in the world, moved so that the camera is at the origin, \
        and projected. In perspective its w becomes its depth, and dividing by w later makes far \
        things small.",
};

#[derive(Default)]
pub struct State {}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, _state: &mut State) {
    formula(ui, "clip = projection · view · model · position");
    numbers(ui, inspected, |ui, counts| {
        widgets::count(ui, "Vertices", counts.vertices);
    });
    if let Some(matrices) = &inspected.chain {
        widgets::section(ui, "Matrices");
        matrix::show(ui, "View", "view_from_world", matrices.view_from_world);
        matrix::show(ui, "Projection", "clip_from_view", matrices.clip_from_view);
        matrix::show(ui, "Viewport", "window_from_ndc", matrices.window_from_ndc);
    }
}
