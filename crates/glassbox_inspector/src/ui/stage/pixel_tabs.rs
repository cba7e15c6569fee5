//! The tabs of the stages that follow one pixel.

use super::tabs;
use crate::{settings::Visitor, ui::widgets::Alternative};
use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq)]
pub enum Tab {
    #[default]
    Controls,
    Pixel,
    Counts,
}

const TABS: [Alternative<Tab>; 3] = [
    (Tab::Controls, "Controls", "This stage's switches."),
    (
        Tab::Pixel,
        "This pixel",
        "The numbers at the selected pixel.",
    ),
    (Tab::Counts, "Counts", "The totals for the whole frame."),
];

#[derive(Default)]
pub struct State(pub(super) Tab);

impl State {
    /// Returns the tab that is open. `visit` goes over the settings under its controls.
    pub fn show(&mut self, ui: &mut Ui, visit: impl FnOnce(Visitor)) -> Tab {
        let is_changed = tabs::any_changed(visit);
        tabs::show(ui, &mut self.0, &TABS, |tab| {
            is_changed && tab == Tab::Controls
        });
        // So that three choices fit on a line, and six lines on the page, in a small window.
        ui.spacing_mut().button_padding.x = 4.0;
        ui.spacing_mut().item_spacing.y = 3.0;
        self.0
    }
}
