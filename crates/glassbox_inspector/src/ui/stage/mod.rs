//! The Stage panel: what the selected stage does, then its numbers, then its controls.

mod assembly;
mod clip;
mod cull;
mod depth;
mod interpolate;
mod present;
mod raster;
mod shade;
mod vertex;

use super::{Inspected, Readings, theme, widgets};
use bevy_egui::egui::{Frame, Margin, RichText, Ui};
use glassbox_probe::{Counts, Look};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stage {
    #[default]
    Assembly,
    Vertex,
    Clip,
    Cull,
    Raster,
    Interpolate,
    Depth,
    Shade,
    Present,
}

/// All that the inspector says about one stage.
struct Page {
    name: &'static str,
    look: Look,
    /// What `look` shows.
    caption: &'static str,
    /// The one number on the stage's card.
    headline: fn(&Readings) -> Option<String>,
    unit: &'static str,
    /// Two sentences.
    explanation: &'static str,
    /// The formula, the numbers and the controls.
    body: fn(&mut Ui, &mut Inspected),
}

impl Stage {
    pub const ALL: [Self; 9] = [
        Self::Assembly,
        Self::Vertex,
        Self::Clip,
        Self::Cull,
        Self::Raster,
        Self::Interpolate,
        Self::Depth,
        Self::Shade,
        Self::Present,
    ];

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

    pub fn name(self) -> &'static str {
        self.page().name
    }

    pub fn look(self) -> Look {
        self.page().look
    }

    pub fn caption(self) -> &'static str {
        self.page().caption
    }

    /// The number on this stage's card, and its unit.
    pub fn headline(self, readings: &Readings) -> (String, &'static str) {
        let number = (self.page().headline)(readings);
        let number = number.unwrap_or_else(|| widgets::UNKNOWN.to_owned());
        (number, self.page().unit)
    }
}

pub fn show(ui: &mut Ui, stage: Stage, inspected: &mut Inspected) {
    let page = stage.page();
    ui.push_id(stage, |ui| {
        ui.label(RichText::new(page.name).heading().strong());
        ui.label(page.explanation);
        (page.body)(ui, inspected);
    });
}

fn counted(readings: &Readings, count: fn(&Counts) -> u64) -> Option<String> {
    readings.counts.as_ref().map(count).map(widgets::thousands)
}

fn formula(ui: &mut Ui, formula: &str) {
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 8));
    let frame = frame.fill(theme::BACKDROP).corner_radius(theme::RADIUS);
    frame.show(ui, |ui| {
        ui.take_available_width();
        ui.label(RichText::new(formula).monospace().strong());
    });
}

/// The section for counts, or the reason why there are none.
fn numbers(ui: &mut Ui, inspected: &Inspected, rows: impl FnOnce(&mut Ui, &Counts)) {
    widgets::section(ui, "This frame");
    // A scope, so that the ids of the controls below do not depend on how many rows there are.
    ui.scope(|ui| match &inspected.readings.counts {
        _ if !inspected.settings.glassbox.get() => widgets::note(ui, "Counts need Glassbox."),
        Some(counts) => rows(ui, counts),
        None => widgets::note(ui, "Waiting for a frame."),
    });
}

/// `part / whole` to two places.
fn ratio(ui: &mut Ui, label: &str, part: u64, whole: u64) {
    let value = match whole {
        0 => widgets::UNKNOWN.to_owned(),
        _ => format!("{:.2}", part as f64 / whole as f64),
    };
    widgets::reading(ui, label, value);
}
