//! The tabs of the stages that follow one pixel.

use super::tabs;
use crate::ui::widgets::Alternative;
use bevy_egui::egui::Ui;

#[derive(Default, Clone, Copy, PartialEq)]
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
pub struct State(Tab);

impl State {
    /// Returns the tab that is open.
    pub fn show(&mut self, ui: &mut Ui) -> Tab {
        tabs::show(ui, &mut self.0, &TABS);
        self.0
    }
}
