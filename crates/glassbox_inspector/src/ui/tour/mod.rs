//! The tour's bar under the strip, its editor, and the question before leaving.

mod bar;
mod editor;

use super::{files::PathField, theme, widgets};
use crate::{Guide, GuideRequest, GuideTour};
use bevy_egui::egui::{Button, Id, Key, Modal, Ui};
use std::path::PathBuf;

const SUGGESTED_FILE: &str = "tour.ron";

pub struct State {
    path: PathField,
    /// The tour's own file, when `path` last followed it.
    file: Option<PathBuf>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            path: PathField::new(SUGGESTED_FILE),
            file: None,
        }
    }
}

pub fn show(
    ui: &mut Ui,
    guide: &Guide,
    state: &mut State,
    hides_editor: bool,
    requests: &mut Vec<GuideRequest>,
) {
    let Some(tour) = &guide.tour else {
        if let Some(offer) = &guide.offer {
            bar::offer(ui, offer, requests);
        }
        return;
    };
    if state.file != tour.file {
        state.file.clone_from(&tour.file);
        let file = tour.file.as_deref().map(|file| file.to_string_lossy());
        state.path = PathField::new(file.as_deref().unwrap_or(SUGGESTED_FILE));
    }
    bar::show(ui, tour, requests);
    if tour.is_leaving {
        return ask_before_leaving(ui, tour, state, requests);
    }
    if let Some(editor) = tour.editor.as_ref().filter(|_| !hides_editor) {
        editor::show(ui, tour, editor, state, requests);
    }
    keys(ui, tour, requests);
}

fn keys(ui: &Ui, tour: &GuideTour, requests: &mut Vec<GuideRequest>) {
    let Some((current, _)) = tour.current else {
        return;
    };
    let place = widgets::turn_pages(ui, current, tour.steps.len());
    if place != current || widgets::is_hotkey(ui, Key::Home) {
        requests.push(GuideRequest::GoTo(place));
    }
}

/// The path and its button. Only another file than the tour's own is asked about.
fn save(ui: &mut Ui, tour: &GuideTour, state: &mut State, requests: &mut Vec<GuideRequest>) {
    let path = (state.path).save_freely_over(ui, "Save the tour", tour.file.as_deref());
    requests.extend(path.map(GuideRequest::Save));
    if let Some(why) = &tour.save_error {
        widgets::error(ui, why);
    }
}

fn ask_before_leaving(
    ui: &Ui,
    tour: &GuideTour,
    state: &mut State,
    requests: &mut Vec<GuideRequest>,
) {
    let modal = Modal::new(Id::new("glassbox_inspector_leaving")).show(ui.ctx(), |ui| {
        ui.set_width(360.0);
        ui.heading("Save the tour first?");
        widgets::note(ui, format!("“{}” has unsaved changes.", tour.title));
        save(ui, tour, state, requests);
        ui.separator();
        ui.horizontal(|ui| {
            let discard = ui.button("Leave without saving");
            if discard.on_hover_text("The changes are lost.").clicked() {
                requests.push(GuideRequest::Discard);
            }
            let stay = ui.add(Button::new("Stay").fill(theme::SELECTED));
            if stay.on_hover_text("Back to the tour (Esc).").clicked() {
                requests.push(GuideRequest::Stay);
            }
        });
    });
    requests.extend(modal.should_close().then_some(GuideRequest::Stay));
}
