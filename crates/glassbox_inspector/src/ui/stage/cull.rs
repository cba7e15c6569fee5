use super::{Page, counted, formula, numbers};
use crate::{
    settings::Settings,
    ui::{
        Inspected,
        widgets::{self, Alternative},
    },
};
use bevy_egui::egui::Ui;
use glassbox_probe::{Counts, Look};
use glassbox_render::CullFaces;

pub(super) const PAGE: Page = Page {
    name: "Cull",
    looks: &[(Look::Facing, "Facing", "Front faces against back faces.")],
    headline: |readings| {
        counted(readings, |counts| {
            counts.fates.back_facing + counts.fates.too_small
        })
    },
    unit: "triangles culled",
    explanation: "A triangle whose corners run clockwise on screen is seen from behind, and on a \
        closed surface something else hides it. Dropping those, and those too small to cover a \
        sample, saves the work of drawing them.",
};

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

#[derive(Default)]
pub struct State {}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, _state: &mut State) {
    formula(ui, "front if (b - a) × (c - a) > 0, with y up");
    numbers(ui, inspected, fates);
    widgets::section(ui, "Controls");
    let settings = &mut *inspected.settings;
    ui.add_enabled_ui(settings.glassbox.get(), |ui| controls(ui, settings));
}

fn fates(ui: &mut Ui, counts: &Counts) {
    widgets::count(ui, "Outside the view", counts.fates.outside);
    widgets::count(ui, "Facing the culled way", counts.fates.back_facing);
    widgets::count(ui, "Covering no sample", counts.fates.too_small);
    widgets::count(ui, "Rasterized", counts.fates.rasterized);
    ui.separator();
    widgets::count(ui, "Triangles submitted", counts.triangles);
    for (label, culled, all) in [
        (
            "Instances culled",
            counts.instances_culled,
            counts.instances,
        ),
        ("Clusters culled", counts.clusters_culled, counts.clusters),
    ] {
        let [culled, all] = [culled, all].map(widgets::thousands);
        widgets::reading(ui, label, format!("{culled} of {all}"));
    }
}

fn controls(ui: &mut Ui, settings: &mut Settings) {
    let tooltip = "Which side of a triangle is dropped.";
    widgets::choice(ui, "Faces", tooltip, &mut settings.cull.faces, &FACES);
    widgets::checkbox(
        ui,
        "Instances",
        "Cull whole meshes",
        "Drops a mesh whose bounds are out of view. Without it the picture is the same, but slower.",
        &mut settings.cull.instances,
    );
    widgets::checkbox(
        ui,
        "Clusters",
        "Cull groups of triangles",
        "Drops a cluster that is out of view or faces the culled way. Without it the picture is \
         the same, but each triangle is tested alone.",
        &mut settings.cull.clusters,
    );
}
