use super::{Page, counted, formula, numbers};
use crate::ui::{
    Inspected,
    widgets::{self, Alternative},
};
use bevy::render::view::Msaa;
use bevy_egui::egui::Ui;
use glassbox_probe::Look;
use glassbox_render::Rasterizer;

pub(super) const PAGE: Page = Page {
    name: "Raster",
    looks: &[
        (
            Look::Rasterizer,
            "Rasterizer",
            "Which rasterizer drew each triangle.",
        ),
        (
            Look::Vertices,
            "Wireframe",
            "The edges of each triangle, and a dot on each vertex.",
        ),
        (
            Look::TriangleSize,
            "Triangle size",
            "How many pixels each triangle covers.",
        ),
        (
            Look::Overdraw,
            "Overdraw",
            "How many fragments each sample got.",
        ),
    ],
    headline: |readings| counted(readings, |counts| counts.fates.rasterized),
    unit: "triangles drawn",
    explanation: "A triangle covers a sample that is on the inner side of all three of its edges, \
        and makes a fragment there. A sample exactly on an edge counts only for a top or left \
        edge, so that neighbours neither overlap nor leave a crack.",
};

const RASTERIZERS: [Alternative<Rasterizer>; 3] = [
    (
        Rasterizer::Auto,
        "Auto",
        "Small triangles in compute, large ones in hardware.",
    ),
    (
        Rasterizer::Compute,
        "Compute",
        "Glassbox's compute shaders for every triangle. Slower on large ones.",
    ),
    (
        Rasterizer::Hardware,
        "Hardware",
        "The GPU's fixed-function rasterizer for every triangle. Slower on tiny ones.",
    ),
];

const SAMPLES: [Alternative<Msaa>; 2] = [
    (
        Msaa::Off,
        "1 per pixel",
        "A pixel is covered or it is not, so slanted edges show steps.",
    ),
    (
        Msaa::Sample4,
        "4 per pixel",
        "A pixel can be covered in part, which smooths edges.",
    ),
];

#[derive(Default)]
pub struct State {}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, _state: &mut State) {
    formula(ui, "edge(a, b, p) = (b - a) × (p - a)");
    numbers(ui, inspected, |ui, counts| {
        widgets::count(ui, "Triangles drawn by compute", counts.by_compute);
        widgets::count(ui, "Triangles drawn by hardware", counts.by_hardware);
        widgets::count(ui, "Fragments", counts.fragments);
    });

    widgets::section(ui, "Controls");
    let settings = &mut *inspected.settings;
    ui.add_enabled_ui(settings.glassbox.get(), |ui| {
        let tooltip = "Who turns triangles into fragments. All three draw the same picture.";
        widgets::choice(
            ui,
            "Rasterizer",
            tooltip,
            &mut settings.raster.rasterizer,
            &RASTERIZERS,
        );
    });
    let needs_one_sample = inspected.readings.needs_one_sample;
    ui.add_enabled_ui(needs_one_sample.is_none(), |ui| {
        let tooltip = "At how many points each pixel is tested: the camera's Msaa.";
        widgets::choice(ui, "Samples", tooltip, &mut settings.msaa, &SAMPLES);
    });
    if let Some(feature) = needs_one_sample {
        widgets::note(ui, format!("{feature} needs one sample per pixel."));
    } else if let msaa @ (Msaa::Sample2 | Msaa::Sample8) = settings.msaa.get() {
        widgets::note(ui, format!("The app asks for {} samples.", msaa.samples()));
    }
}
