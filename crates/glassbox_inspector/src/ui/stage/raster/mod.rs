//! The Raster stage's page.

mod controls;
mod edges;
#[cfg(test)]
mod tests;

pub use super::pixel_tabs::State;

use super::{Page, counted, numbers, pixel_tabs::Tab, ratio};
use crate::ui::{Inspected, widgets};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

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
            "Size",
            "How many pixels each triangle covers. Below one, setting it up costs more than \
             filling it.",
        ),
        (
            Look::Overdraw,
            "Overdraw",
            "How many fragments each sample got. All but one of them are wasted.",
        ),
    ],
    headline: |readings| counted(readings, |counts| counts.fates.rasterized),
    unit: "triangles drawn",
    explanation: "A triangle covers each sample that is inside all three of its edges. One exactly \
        on an edge counts only for a top or left edge, so neighbours leave no crack or overlap.",
};

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    edges::formula(ui, inspected);
    let tab = state.show(ui, |visit| {
        inspected.settings.raster.visit(visit);
        visit(&mut inspected.settings.msaa);
    });
    match tab {
        Tab::Controls => controls::show(ui, inspected),
        Tab::Pixel => edges::table(ui, inspected),
        Tab::Counts => counts(ui, inspected),
    }
}

fn counts(ui: &mut Ui, inspected: &Inspected) {
    numbers(ui, inspected, |ui, counts| {
        let size = counts.size;
        widgets::reading(ui, "Pixels", format!("{} × {}", size.x, size.y));
        widgets::count(ui, "Triangles drawn by compute", counts.by_compute);
        widgets::count(ui, "Triangles drawn by hardware", counts.by_hardware);
        widgets::count(ui, "Fragments", counts.fragments);
        let triangles = counts.fates.rasterized;
        ratio(ui, "Fragments per triangle", counts.fragments, triangles);
    });
}
