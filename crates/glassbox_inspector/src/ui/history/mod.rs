//! The Pixel history panel: every fragment of the selected pixel.

#[cfg(test)]
pub mod fixture;
mod fragments;
mod lighting;
#[cfg(test)]
mod tests;
pub mod values;
pub mod words;

use super::{
    Inspected, figures, playback, theme,
    widgets::{self, Alternative},
};
use crate::Selection;
use bevy::math::UVec2;
use bevy_egui::egui::{Align, DragValue, Label, Layout, RichText, Ui};
use glassbox_probe::{Fragment, PixelHistory, TriangleId};
use serde::{Deserialize, Serialize};

/// A tour file has these names.
#[derive(Serialize, Deserialize, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum View {
    #[default]
    Fates,
    Values,
    Lighting,
}

const VIEWS: [Alternative<View>; 3] = [
    (
        View::Fates,
        "Fates",
        "What became of each triangle over this pixel, and why.",
    ),
    (
        View::Values,
        "Values",
        "What each triangle's corners mix to at this pixel's centre.",
    ),
    (
        View::Lighting,
        "Lighting",
        "How the colour of a visible fragment came about.",
    ),
];

#[derive(Default)]
pub struct State {
    pub(super) view: View,
    /// The pixel and the triangle that the table last scrolled to.
    followed: Option<(UVec2, TriangleId)>,
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    let (Some(pixel), Some(history)) = (inspected.inspector.pixel, inspected.history()) else {
        return widgets::placeholder(ui, why_empty(inspected));
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.horizontal(|ui| {
        if let Some(view) = widgets::segments(ui, state.view, &VIEWS) {
            state.view = view;
        }
        coordinates(ui, inspected, pixel);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            summary(ui, inspected, history);
        });
    });
    if history.fragments.is_empty() && history.ties_lost.is_empty() {
        let text = match history.pixel.cmplt(inspected.readings.size).all() {
            true => "No triangle lies over this pixel, so it shows the background.",
            false => "This pixel is outside the viewport.",
        };
        return widgets::placeholder(ui, text);
    }
    match state.view {
        View::Fates | View::Values => fragments::show(ui, inspected, history, state),
        View::Lighting => lighting::show(ui, inspected, history),
    }
}

/// The selected triangle's fragment, or the winner where that triangle has none.
pub fn focus<'a>(inspected: &Inspected<'a>) -> Option<(&'a PixelHistory, &'a Fragment)> {
    let history = inspected.history()?;
    let selected = inspected.inspector.selection.map(Selection::triangle_id);
    let mut all = history.fragments.iter().chain(&history.ties_lost);
    let fragment = all.find(|fragment| Some(fragment.id) == selected);
    let fragment = fragment.or(history.winner()).or(history.ties_lost.first());
    Some((history, fragment?))
}

/// Why there is no [`focus`].
pub fn why_empty(inspected: &Inspected) -> &'static str {
    match (inspected.inspector.pixel, inspected.history()) {
        (None, _) => "Click the picture to follow a pixel.",
        _ if inspected.readings.app_asks_history => "The app has its own Probe<PixelHistory>.",
        _ if inspected.readings.inactive => "This camera is not active.",
        (_, None) => "Waiting for a frame.",
        (_, Some(_)) => "No triangle shows at the selected pixel.",
    }
}

fn coordinates(ui: &mut Ui, inspected: &mut Inspected, pixel: UVec2) {
    let last = inspected.readings.size.saturating_sub(UVec2::ONE);
    let mut edited = pixel;
    ui.spacing_mut().item_spacing.x = 4.0;
    for (axis, (name, color)) in theme::AXES.into_iter().enumerate().take(2) {
        ui.colored_label(color, name);
        let field = DragValue::new(&mut edited[axis]).range(0..=last[axis]);
        ui.add(field.speed(0.1).clamp_existing_to_range(false))
            .on_hover_text("The selected pixel, from the top left. Drag or type to move it.");
    }
    if edited != pixel {
        inspected.select_pixel(edited);
    }
}

/// From right to left.
fn summary(ui: &mut Ui, inspected: &mut Inspected, history: &PixelHistory) {
    for (color, meaning) in [
        (history.presented, "As presented, after post-processing"),
        (history.shaded, "As shaded, with all samples and blending"),
    ] {
        let numbers = figures::entries(&[color.red, color.green, color.blue]);
        values::chip(ui, color, 16.0).on_hover_text(format!("{meaning}: {numbers}"));
    }
    playback::reset(ui, inspected.settings);
    let limit = &inspected.settings.assembly.first_triangles;
    let listed = (history.fragments.len() + history.ties_lost.len()) as u64;
    let text = match (limit.get(), u64::from(history.omitted)) {
        (Some(limit), _) => {
            let text = format!("{listed} of the first {}", figures::thousands(limit));
            RichText::new(text).color(theme::NOTICE)
        }
        (None, 0) if listed == 1 => RichText::new("1 triangle").weak(),
        (None, 0) => RichText::new(format!("{listed} triangles")).weak(),
        (None, omitted) => {
            let [listed, all] = [listed, listed + omitted].map(figures::thousands);
            RichText::new(format!("{listed} of {all} listed")).color(theme::NOTICE)
        }
    };
    ui.add(Label::new(text).truncate());
}
