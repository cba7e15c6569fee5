//! The Stage panel: what the selected stage does, then its numbers, then its controls.

mod assembly;
mod clip;
mod cull;
mod depth;
mod interpolate;
mod keeping;
mod pixel_tabs;
mod present;
mod raster;
mod shade;
mod tabs;
#[cfg(test)]
mod tests;
mod vertex;

pub use keeping::StageTab;

use super::{
    Inspected, Readings, figures, verdict,
    widgets::{self, Alternative},
};
use crate::Stage;
use bevy::prelude::Entity;
use bevy_egui::egui::{Painter, Rect, Ui};
use glassbox_diagnosis::Verdict;
use glassbox_probe::{Counts, Look};

/// All that the inspector says about one stage.
struct Page {
    name: &'static str,
    /// What the Camera panel can show of it, each with a short name and a sentence. The first is
    /// the thumbnail.
    looks: &'static [Alternative<'static, Look>],
    /// The one number on the stage's card.
    headline: fn(&Readings) -> Option<String>,
    unit: &'static str,
    /// Two sentences.
    explanation: &'static str,
}

/// What each stage's page keeps from frame to frame.
#[derive(Default)]
pub struct States {
    assembly: assembly::State,
    vertex: vertex::State,
    clip: clip::State,
    cull: cull::State,
    raster: raster::State,
    interpolate: interpolate::State,
    depth: depth::State,
    shade: shade::State,
    present: present::State,
    /// The selected mesh, if it has been seen since it was selected.
    seen: Option<Entity>,
}

impl Stage {
    fn page(self) -> &'static Page {
        match self {
            Self::Assembly => &assembly::PAGE,
            Self::Vertex => &vertex::PAGE,
            Self::Clip => &clip::PAGE,
            Self::Cull => &cull::PAGE,
            Self::Raster => &raster::PAGE,
            Self::Interpolate => &interpolate::PAGE,
            Self::Depth => &depth::PAGE,
            Self::Shade => &shade::PAGE,
            Self::Present => &present::PAGE,
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.page().name
    }

    pub(super) fn looks(self) -> &'static [Alternative<'static, Look>] {
        self.page().looks
    }

    /// The look of its thumbnail, unless that is the finished picture.
    pub(super) fn own_look(self) -> Option<Look> {
        let (look, ..) = *self.looks().first()?;
        (look != Look::Presented).then_some(look)
    }

    pub(super) fn explanation(self) -> &'static str {
        self.page().explanation
    }

    /// The number on this stage's card, and its unit.
    pub(super) fn headline(self, readings: &Readings) -> (String, &'static str) {
        let number = (self.page().headline)(readings);
        let number = number.unwrap_or_else(|| figures::UNKNOWN.to_owned());
        (number, self.page().unit)
    }
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, states: &mut States) {
    let stage = inspected.inspector.stage;
    let is_visible = |mesh: &Entity| {
        inspected
            .readings
            .verdict(*mesh)
            .is_some_and(Verdict::is_visible)
    };
    let selected = inspected.inspector.selection.map(|it| it.entity);
    states.seen = selected.filter(|mesh| states.seen == selected || is_visible(mesh));
    // When an edit loses the mesh, its card must not push the controls from under the pointer.
    let is_card_below = states.seen.is_some();
    ui.push_id("verdict", |ui| {
        if !is_card_below {
            verdict::card(ui, inspected);
        }
    });
    ui.push_id(stage, |ui| {
        ui.label(stage.explanation());
        match stage {
            Stage::Assembly => assembly::show(ui, inspected, &mut states.assembly),
            Stage::Vertex => vertex::show(ui, inspected, &mut states.vertex),
            Stage::Clip => clip::show(ui, inspected, &mut states.clip),
            Stage::Cull => cull::show(ui, inspected, &mut states.cull),
            Stage::Raster => raster::show(ui, inspected, &mut states.raster),
            Stage::Interpolate => interpolate::show(ui, inspected, &mut states.interpolate),
            Stage::Depth => depth::show(ui, inspected, &mut states.depth),
            Stage::Shade => shade::show(ui, inspected, &mut states.shade),
            Stage::Present => present::show(ui, inspected, &mut states.present),
        }
    });
    if is_card_below {
        verdict::card(ui, inspected);
    }
}

/// What the current stage draws over the camera's `picture`.
pub fn paint_over_picture(painter: &Painter, inspected: &Inspected, picture: Rect) {
    if inspected.inspector.stage == Stage::Shade {
        shade::paint_on_picture(painter, inspected, picture);
    }
}

fn counted(readings: &Readings, count: fn(&Counts) -> u64) -> Option<String> {
    readings.counts.as_ref().map(count).map(figures::thousands)
}

/// The section for counts, or the reason why there are none.
fn numbers(ui: &mut Ui, inspected: &Inspected, rows: impl FnOnce(&mut Ui, &Counts)) {
    widgets::section(ui, "This frame");
    // A scope, so that the ids of the controls below do not depend on how many rows there are.
    ui.scope(|ui| match &inspected.readings.counts {
        Some(counts) => rows(ui, counts),
        None => widgets::note(ui, "Waiting for a frame."),
    });
}

/// `part / whole` to two places.
fn ratio(ui: &mut Ui, label: &str, part: u64, whole: u64) {
    let value = match whole {
        0 => figures::UNKNOWN.to_owned(),
        _ => format!("{:.2}", part as f64 / whole as f64),
    };
    widgets::reading(ui, label, value);
}
