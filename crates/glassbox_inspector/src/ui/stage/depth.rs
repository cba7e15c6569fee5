use super::{Page, counted, formula, numbers, ratio};
use crate::ui::{Inspected, widgets};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;

pub(super) const PAGE: Page = Page {
    name: "Depth",
    looks: &[(Look::Depth, "Distance", "Near is light, and far is dark.")],
    headline: |readings| counted(readings, |counts| counts.visible_samples),
    unit: "fragments kept",
    explanation: "Each sample keeps only its nearest fragment, so triangles can come in any \
        order. Depth runs from 1 at the near plane to 0 far away, where floating-point numbers \
        lie closest together.",
};

#[derive(Default)]
pub struct State {}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, _state: &mut State) {
    formula(ui, "keep if z / w ≥ depth[sample]");
    numbers(ui, inspected, |ui, counts| {
        let (tested, kept) = (counts.fragments, counts.visible_samples);
        widgets::count(ui, "Fragments tested", tested);
        widgets::count(ui, "Hidden", tested.saturating_sub(kept));
        widgets::count(ui, "Kept", kept);
        ratio(ui, "Overdraw: tested per kept", tested, kept);
    });
}
