use super::{Page, counted, formula, numbers};
use crate::{
    settings::ProjectionKind,
    ui::{
        Inspected,
        widgets::{self, Scale},
    },
};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Clip",
    look: Look::Clipped,
    caption: "Triangles that are cut, against whole ones.",
    headline: |readings| counted(readings, |counts| counts.fates.outside),
    unit: "triangles outside",
    explanation: "Triangles outside the volume that the camera sees are dropped, and those that \
        cross its edge are cut. This comes before the divide by w, which would turn what is \
        behind the eye upside down and put it in front.",
    body,
};

fn body(ui: &mut Ui, inspected: &mut Inspected) {
    formula(ui, "inside if -w ≤ x, y ≤ w and 0 ≤ z ≤ w");
    numbers(ui, inspected, |ui, counts| {
        widgets::count(ui, "Triangles submitted", counts.triangles);
        widgets::count(ui, "Wholly outside", counts.fates.outside);
        widgets::count(ui, "Cut, and drawn in part", counts.cut);
    });

    widgets::section(ui, "Controls");
    let projection = &mut inspected.settings.projection;
    match projection.kind.get() {
        ProjectionKind::Perspective => {
            widgets::number(
                ui,
                "Near plane",
                "Anything closer is cut away. It must be above zero, or w could be zero too.",
                &mut projection.perspective.near,
                Scale::Logarithmic(1e-4..=1e3),
            );
            widgets::note(ui, "Bevy's perspective has its far plane at infinity.");
        }
        ProjectionKind::Orthographic => {
            widgets::number(
                ui,
                "Near plane",
                "Anything closer is cut away. Below zero, the camera sees behind itself.",
                &mut projection.orthographic.near,
                Scale::Signed,
            );
            widgets::number(
                ui,
                "Far plane",
                "Anything farther is cut away. It always stays beyond the near plane.",
                &mut projection.orthographic.far,
                Scale::Signed,
            );
        }
        ProjectionKind::Custom => {
            widgets::note(ui, "The app's custom projection sets the planes.");
        }
    }
}
