//! The Cull stage's page.

mod facing;
mod fates;
#[cfg(test)]
mod tests;

use super::{Page, counted, tabs};
use crate::ui::{
    Inspected, inputs,
    widgets::{self, Alternative},
};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;
use glassbox_render::{CullFaces, FrozenCamera, Winding};
use serde::{Deserialize, Serialize};

pub(super) const PAGE: Page = Page {
    name: "Cull",
    looks: &[(Look::Facing, "Facing", "Front faces against back faces.")],
    headline: |readings| {
        counted(readings, |counts| {
            counts.fates.back_facing + counts.fates.too_small
        })
    },
    unit: "triangles culled",
    explanation: "A triangle that runs clockwise on screen is seen from behind. On a closed surface \
        it is hidden, so dropping it saves work.",
};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq)]
pub enum Tab {
    #[default]
    Culling,
    Facing,
    Fates,
}

const TABS: [Alternative<Tab>; 3] = [
    (
        Tab::Culling,
        "Culling",
        "What is dropped, and by which camera.",
    ),
    (
        Tab::Facing,
        "Winding",
        "Which way the selected triangle runs, and its face normal.",
    ),
    (Tab::Fates, "Fates", "What became of every triangle."),
];

const FACES: [Alternative<CullFaces>; 4] = [
    (
        CullFaces::Material,
        "Material",
        "As each material's cull_mode says.",
    ),
    (
        CullFaces::Back,
        "Back",
        "Drop triangles seen from behind. Open surfaces vanish from one side.",
    ),
    (
        CullFaces::Front,
        "Front",
        "Drop triangles seen from the front, and look at the insides of things.",
    ),
    (
        CullFaces::None,
        "None",
        "Keep both sides. A closed surface looks the same, for about twice the work.",
    ),
];

const WINDINGS: [Alternative<Winding>; 2] = [
    (
        Winding::Anticlockwise,
        "Anticlockwise",
        "As in Bevy, glTF and OpenGL.",
    ),
    (Winding::Clockwise, "Clockwise", "As is usual in Direct3D."),
];

#[derive(Default)]
pub struct State {
    pub(super) tab: Tab,
}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    widgets::formula(ui, &facing::signed_area(inspected));
    let is_changed = tabs::any_changed(|visit| inspected.settings.cull.visit(visit));
    tabs::show(ui, &mut state.tab, &TABS, |tab| {
        tab == Tab::Culling && is_changed
    });
    match state.tab {
        Tab::Culling => controls(ui, inspected),
        Tab::Facing => facing::show(ui, inspected),
        Tab::Fates => fates::show(ui, inspected),
    }
}

fn controls(ui: &mut Ui, inspected: &mut Inspected) {
    let cull = &mut inspected.settings.cull;
    ui.spacing_mut().button_padding.x = 5.0;
    ui.spacing_mut().item_spacing.y = 4.0;
    let tooltip = "Which side of a triangle is dropped.";
    widgets::choice(ui, "Faces", tooltip, &mut cull.faces, &FACES);
    let tooltip = "The way that a front face's corners run on screen. With the wrong one, things \
        are drawn inside out.";
    widgets::choice(ui, "Front is", tooltip, &mut cull.front, &WINDINGS);
    widgets::checkbox(
        ui,
        "Instances",
        "Cull whole meshes",
        "Drops a mesh whose bounds are out of view. Without it the picture is the same, but slower.",
        &mut cull.instances,
    );
    widgets::checkbox(
        ui,
        "Clusters",
        "Cull 128 at a time",
        "Drops a cluster that is out of view or faces the culled way. Without it the picture is \
         the same, but each triangle is tested alone.",
        &mut cull.clusters,
    );

    let here = inspected.chain.map(|chain| FrozenCamera {
        view_from_world: chain.view_from_world,
        clip_from_view: chain.clip_from_view,
    });
    let tooltip = "Goes on culling from where the camera is now. Move it, and look into the holes.";
    widgets::row(ui, ("Frozen", tooltip), &mut cull.frozen, |ui, frozen| {
        let mut on = frozen.is_some();
        let checkbox = ui
            .checkbox(&mut on, "Cull from here")
            .on_hover_text(tooltip);
        checkbox.changed().then_some(here.filter(|_| on))
    });
    inputs::transform::orbit(ui, inspected);
}
