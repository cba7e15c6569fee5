//! The Assembly stage's page.

mod controls;
mod tables;
#[cfg(test)]
mod tests;

use super::{Page, counted, numbers, tabs};
use crate::{
    mesh_data::MeshData,
    settings::Setting,
    ui::{
        Inspected,
        widgets::{self, Alternative},
    },
};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;
use serde::{Deserialize, Serialize};

pub(super) const PAGE: Page = Page {
    name: "Assembly",
    looks: &[(
        Look::Triangles,
        "Triangles",
        "Each triangle in a colour of its own.",
    )],
    headline: |readings| counted(readings, |counts| counts.triangles),
    unit: "triangles",
    explanation: "A mesh is a list of vertices and a list of indices into it. The topology joins \
        them into triangles, so that neighbours can share corners.",
};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq)]
pub enum Tab {
    #[default]
    Joining,
    Indices,
    Vertices,
    Memory,
}

const TABS: [Alternative<Tab>; 4] = [
    (
        Tab::Joining,
        "Joining",
        "Topology, tessellation and the order of drawing.",
    ),
    (
        Tab::Indices,
        "Indices",
        "The vertices of each triangle of the selected mesh.",
    ),
    (
        Tab::Vertices,
        "Vertices",
        "What the selected mesh stores for each vertex.",
    ),
    (
        Tab::Memory,
        "Memory",
        "The size of the selected mesh, and of the scene.",
    ),
];

#[derive(Default)]
pub struct State {
    pub(super) tab: Tab,
    attribute: tables::Attribute,
}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let triangle = inspected.inspector.selection.map(|it| it.triangle);
    let filled = inspected.mesh_data().zip(triangle).and_then(filled_in);
    widgets::formula(
        ui,
        filled
            .as_deref()
            .unwrap_or("triangle t\n= indices[3t, 3t + 1, 3t + 2]"),
    );
    let is_joined_anew = inspected.selected.as_ref().is_some_and(|selected| {
        let mesh = &selected.settings;
        mesh.topology.as_ref().is_some_and(Setting::is_changed)
            || mesh.cells.as_ref().is_some_and(Setting::is_changed)
            || mesh.point_radius.is_changed()
            || mesh.line_width.is_changed()
    });
    let is_changed = is_joined_anew || inspected.settings.assembly.first_triangles.is_changed();
    tabs::show(ui, &mut state.tab, &TABS, |tab| {
        tab == Tab::Joining && is_changed
    });
    match state.tab {
        Tab::Joining => controls::show(ui, inspected),
        Tab::Indices => tables::indices(ui, inspected),
        Tab::Vertices => tables::vertices(ui, inspected, &mut state.attribute),
        Tab::Memory => {
            tables::memory(ui, inspected);
            numbers(ui, inspected, |ui, counts| {
                widgets::count(ui, "Mesh instances", counts.instances);
                widgets::count(ui, "Vertices", counts.vertices);
                widgets::count(ui, "Triangles", counts.triangles);
                widgets::count(ui, "Clusters of up to 128", counts.clusters);
            });
        }
    }
}

fn filled_in((mesh, number): (MeshData, u32)) -> Option<String> {
    let (name, count) = mesh.element();
    let list = |numbers: [u32; 3]| {
        let numbers: Vec<_> = numbers.iter().take(count).map(u32::to_string).collect();
        numbers.join(", ")
    };
    let (name, vertices) = (name.to_lowercase(), list(mesh.corners(number)?));
    Some(match mesh.is_indexed() {
        true => {
            let places = list(mesh.places(number).map(|place| place as u32));
            format!("{name} {number}\n= indices[{places}]\n= vertices {vertices}")
        }
        false => format!("{name} {number}, with no indices\n= vertices {vertices}"),
    })
}
