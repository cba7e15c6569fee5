//! The Shade stage's page.

mod angle;
mod haze;
mod lights;
mod model;
mod terms;
#[cfg(test)]
mod tests;

pub use angle::paint_on_picture;

use super::{Page, counted, tabs};
use crate::ui::{
    Inspected, history, program,
    widgets::{self, Alternative},
};
use bevy_egui::egui::Ui;
use glassbox_probe::{Fragment, Look, Terms};
use serde::{Deserialize, Serialize};

pub(super) const PAGE: Page = Page {
    name: "Shade",
    looks: &[(
        Look::Shaded,
        "Shaded",
        "The lit picture, before post-processing.",
    )],
    headline: |readings| counted(readings, |counts| counts.shaded),
    unit: "points shaded",
    explanation: "Shading gives each visible point a colour. A surface is brightest when its \
        normal n points along l, towards the light.",
};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tab {
    Model,
    Terms,
    Lights,
    Haze,
    Code,
}

const TABS: [Alternative<Tab>; 5] = [
    (Tab::Model, "Model", "How light and surface make a colour."),
    (Tab::Terms, "Terms", "Each part of the colour alone."),
    (Tab::Lights, "Lights", "Move, dim and colour the lights."),
    (Tab::Haze, "Haze", "Fade what is far away."),
    (Tab::Code, "Code", "Write a fragment program in WGSL."),
];

#[derive(Default)]
pub struct State {
    /// `None` until the page is first shown.
    pub(super) tab: Option<Tab>,
    lights: lights::State,
    program: program::State,
}

pub(super) fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let has_program = inspected.settings.programs.fragment.get().is_some();
    let first = if has_program { Tab::Code } else { Tab::Model };
    let tab = state.tab.get_or_insert(first);
    tabs::show(ui, tab, &TABS, |tab| is_changed(inspected, tab));
    ui.push_id(*tab, |ui| match tab {
        Tab::Model => model::show(ui, inspected),
        Tab::Terms => terms::show(ui, inspected),
        Tab::Lights => lights::show(ui, inspected, &mut state.lights),
        Tab::Haze => haze::show(ui, inspected),
        Tab::Code => program::show(ui, inspected, program::Kind::Fragment, &mut state.program),
    });
}

fn is_changed(inspected: &mut Inspected, tab: Tab) -> bool {
    let settings = &*inspected.settings;
    let (lighting, programs) = (&settings.lighting, &settings.programs);
    match tab {
        Tab::Model => {
            let numbers = [
                &lighting.ambient_floor,
                &lighting.specular,
                &lighting.shininess,
            ];
            settings.shading.is_changed() || numbers.iter().any(|it| it.is_changed())
        }
        Tab::Terms => lighting.show.is_changed(),
        Tab::Lights => tabs::any_changed(|visit| inspected.lights.visit(visit)),
        Tab::Haze => lighting.haze.is_changed() || lighting.haze_color.is_changed(),
        Tab::Code => programs.fragment.is_changed() || programs.parameters.is_changed(),
    }
}

/// What shows at the selected pixel, if Glassbox shaded it.
fn lit<'a>(inspected: &Inspected<'a>) -> Option<(&'a Fragment, Terms)> {
    let winner = inspected.history()?.winner()?;
    Some((winner, winner.terms?))
}

/// Why [`lit`] has nothing.
fn nothing_lit(ui: &mut Ui, inspected: &Inspected) {
    let why = match inspected.history().map(|history| history.winner()) {
        None => history::why_empty(inspected),
        Some(None) => "No opaque surface is at this pixel. Click one to see its numbers.",
        Some(Some(_)) => "Bevy shades this surface itself, so its terms are not known.",
    };
    widgets::note(ui, why);
}
