//! The Present stage's page.

mod color;
mod save;
mod scan_out;
mod subpixels;
mod tearing;
#[cfg(test)]
mod tests;
mod timing;

use super::{Page, tabs};
use crate::ui::{Inspected, Readings, widgets::Alternative};
use bevy_egui::egui::Ui;
use glassbox_probe::Look;
use serde::{Deserialize, Serialize};

pub(super) const PAGE: Page = Page {
    name: "Present",
    looks: &[
        (
            Look::Presented,
            "Finished",
            "The picture as the window shows it.",
        ),
        (
            Look::Channel(0),
            "R",
            "Red alone: none is black, full is white.",
        ),
        (
            Look::Channel(1),
            "G",
            "Green alone: none is black, full is white.",
        ),
        (
            Look::Channel(2),
            "B",
            "Blue alone: none is black, full is white.",
        ),
        (
            Look::Channel(3),
            "A",
            "Alpha alone: clear is black, opaque is white.",
        ),
    ],
    headline: |readings| frame_ms(readings).map(|ms| format!("{ms:.1}")),
    unit: "ms per frame",
    explanation: "Each pixel's colour is rounded to a few bits and stored. The display reads \
        them out row by row, often 60 times a second.",
};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Color,
    Timing,
    Zoom,
    Tearing,
    Save,
}

const TABS: [Alternative<Tab>; 5] = [
    (Tab::Color, "Colour", "How a pixel is stored."),
    (Tab::Timing, "Timing", "Where a frame's time goes."),
    (Tab::Zoom, "Zoom", "The three lamps of each pixel."),
    (Tab::Tearing, "Tearing", "A display in slow motion."),
    (Tab::Save, "Save", "Save the picture as a PNG."),
];

#[derive(Default)]
pub struct State {
    pub(super) tab: Tab,
    timing: timing::State,
    subpixels: subpixels::State,
    tearing: tearing::State,
    save: save::State,
}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let present = &inspected.settings.present;
    tabs::show(ui, &mut state.tab, &TABS, |tab| match tab {
        Tab::Color => {
            let rounding = present.format.is_changed() || present.dither.is_changed();
            rounding || present.palette.is_changed()
        }
        Tab::Timing => present.frame_rate_cap.is_changed() || inspected.present_mode.is_changed(),
        Tab::Zoom | Tab::Tearing | Tab::Save => false,
    });
    ui.push_id(state.tab, |ui| match state.tab {
        Tab::Color => color::show(ui, inspected),
        Tab::Timing => timing::show(ui, inspected, &mut state.timing),
        Tab::Zoom => subpixels::show(ui, inspected, &mut state.subpixels),
        Tab::Tearing => tearing::show(ui, inspected, &mut state.tearing),
        Tab::Save => save::show(ui, inspected, &mut state.save),
    });
}

fn frame_ms(readings: &Readings) -> Option<f32> {
    readings.frame_time.map(|time| time.as_secs_f32() * 1e3)
}
