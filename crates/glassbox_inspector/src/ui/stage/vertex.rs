use super::{Page, counted, formula, numbers};
use crate::{
    settings::{ProjectionKind, ProjectionSettings},
    ui::{
        Inspected, matrix,
        widgets::{self, Alternative, Scale},
    },
};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Vertex",
    look: Look::Vertices,
    caption: "The edges of each triangle, and a dot on each vertex.",
    headline: |readings| counted(readings, |counts| counts.vertices),
    unit: "vertices",
    explanation: "Each vertex is placed in the world, moved so that the camera is at the origin, \
        and projected. In perspective its w becomes its depth, and dividing by w later makes far \
        things small.",
    body,
};

const KINDS: [Alternative<ProjectionKind>; 3] = [
    (
        ProjectionKind::Perspective,
        "Perspective",
        "Things look smaller the farther away they are.",
    ),
    (
        ProjectionKind::Orthographic,
        "Orthographic",
        "Size does not depend on distance, and parallel lines stay parallel.",
    ),
    (
        ProjectionKind::Custom,
        "Custom",
        "The app's own projection.",
    ),
];

fn body(ui: &mut Ui, inspected: &mut Inspected) {
    formula(ui, "clip = projection · view · model · position");
    numbers(ui, inspected, |ui, counts| {
        widgets::count(ui, "Vertices", counts.vertices);
    });
    widgets::section(ui, "Controls");
    controls(ui, &mut inspected.settings.projection);
    if let Some(matrices) = &inspected.readings.matrices {
        widgets::section(ui, "Matrices");
        matrix::show(ui, "View", "view_from_world", matrices.view_from_world);
        matrix::show(ui, "Projection", "clip_from_view", matrices.clip_from_view);
        matrix::show(ui, "Viewport", "window_from_ndc", matrices.window_from_ndc);
    }
}

fn controls(ui: &mut Ui, projection: &mut ProjectionSettings) {
    let kind = &mut projection.kind;
    let has_custom = kind.original().unwrap_or(kind.get()) == ProjectionKind::Custom;
    let kinds = if has_custom { &KINDS[..] } else { &KINDS[..2] };
    let tooltip = "How the space in front of the camera is flattened into a picture.";
    widgets::choice(ui, "Projection", tooltip, kind, kinds);
    match kind.get() {
        ProjectionKind::Perspective => widgets::number(
            ui,
            "Field of view",
            "The angle from the bottom of the picture to the top. A wide one stretches the edges.",
            &mut projection.perspective.fov,
            Scale::Degrees(1.0..=170.0),
        ),
        ProjectionKind::Orthographic => widgets::number(
            ui,
            "Height",
            "How many scene units fit from the bottom of the picture to the top.",
            &mut projection.orthographic.height,
            Scale::Logarithmic(1e-3..=1e4),
        ),
        ProjectionKind::Custom => {
            widgets::note(ui, "The app computes this projection's matrix itself.");
        }
    }
}
