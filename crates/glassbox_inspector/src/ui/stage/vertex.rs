//! The Vertex stage's page.

use super::{Page, counted, tabs};
use crate::{
    settings::TransformSettings,
    ui::{
        Inspected,
        figures::tuple,
        inputs, matrix, program,
        selected_vertex::NOTHING_SELECTED,
        widgets::{self, Alternative},
    },
};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;
use serde::{Deserialize, Serialize};

pub(super) const PAGE: Page = Page {
    name: "Vertex",
    looks: &[(
        Look::Vertices,
        "Vertices",
        "The edges of each triangle, and a dot on each vertex.",
    )],
    headline: |readings| counted(readings, |counts| counts.vertices),
    unit: "vertices",
    explanation: "Matrices place each vertex in the world (M), put the camera at the origin (V) \
        and project (P). In perspective, w becomes the depth.",
};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq)]
pub enum Tab {
    #[default]
    Mesh,
    Eye,
    Lens,
    Matrices,
    Program,
}

const TABS: [Alternative<Tab>; 5] = [
    (
        Tab::Mesh,
        "Mesh",
        "What makes M: the selected mesh's steps and transform.",
    ),
    (
        Tab::Eye,
        "Eye",
        "What makes V: where the camera is, and where it looks.",
    ),
    (Tab::Lens, "Lens", "What makes P: the projection."),
    (Tab::Matrices, "Matrices", "M, V, P and their product."),
    (
        Tab::Program,
        "Program",
        "WGSL of your own, run on every vertex before M.",
    ),
];

#[derive(Default)]
pub struct State {
    pub(super) tab: Tab,
    program: program::State,
}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let filled = inspected.vertex().map(|vertex| {
        let [model, clip] = [vertex.trace.model, vertex.trace.clip].map(|it| tuple(it.as_ref()));
        format!("P·V·M·{model}\n= {clip}")
    });
    widgets::formula(
        ui,
        filled
            .as_deref()
            .unwrap_or("P·V·M·(x, y, z, 1)\n= the position in clip space"),
    );
    tabs::show(ui, &mut state.tab, &TABS, |tab| is_changed(tab, inspected));
    match state.tab {
        Tab::Mesh => model(ui, inspected),
        Tab::Eye => {
            inputs::transform::of_camera(ui, inspected);
            widgets::note(
                ui,
                "V is the inverse of this: it moves the world the opposite way.",
            );
        }
        Tab::Lens => inputs::lens::show(ui, inspected),
        Tab::Matrices => matrices(ui, inspected),
        Tab::Program => program::show(ui, inspected, program::Kind::Vertex, &mut state.program),
    }
}

fn is_changed(tab: Tab, inspected: &Inspected) -> bool {
    let moved = |it: &TransformSettings| {
        it.position.is_changed() || it.turn.is_changed() || it.scale.is_changed()
    };
    let (camera, mesh) = (
        &inspected.settings,
        inspected.selected.as_ref().map(|it| &it.settings),
    );
    match tab {
        Tab::Mesh => mesh.is_some_and(|it| it.steps.is_changed() || moved(&it.transform)),
        Tab::Eye => moved(&camera.transform),
        Tab::Lens => camera.lens.is_changed(),
        Tab::Matrices => false,
        Tab::Program => {
            camera.programs.vertex.is_changed() || camera.programs.parameters.is_changed()
        }
    }
}

fn model(ui: &mut Ui, inspected: &mut Inspected) {
    inputs::steps::show(ui, inspected);
    inputs::transform::of_mesh(ui, inspected);
    let Some(selected) = &inspected.selected else {
        return widgets::note(ui, NOTHING_SELECTED);
    };
    if let Some(why) = selected.impossible {
        widgets::error(ui, format!("The mesh keeps its last good steps: {why}."));
    }
    if inspected
        .chain
        .is_some_and(|it| it.world_from_local.determinant() < 0.0)
    {
        widgets::note(ui, "M mirrors the mesh: its determinant is negative.");
    }
}

fn matrices(ui: &mut Ui, inspected: &mut Inspected) {
    ui.horizontal_wrapped(|ui| inputs::convention(ui, inspected.settings));
    let Some(chain) = inspected.written_chain() else {
        return;
    };
    for (title, matrix) in [
        ("M  world_from_local", chain.world_from_local),
        ("V  view_from_world", chain.view_from_world),
        ("P  clip_from_view", chain.clip_from_view),
        (
            "V·M  view_from_local",
            chain.view_from_world * chain.world_from_local,
        ),
        ("P·V·M  clip_from_local", chain.clip_from_local()),
    ] {
        matrix::show(ui, title, Some(matrix), &[]);
    }
}
