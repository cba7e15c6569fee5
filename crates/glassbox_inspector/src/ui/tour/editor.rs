//! The window in which a tour is made.

use super::{State, bar};
use crate::{
    Card, GuideEditor, GuideRequest, GuideTour,
    ui::{theme, widgets},
};
use bevy_egui::egui::{
    Button, ComboBox, Id, RichText, ScrollArea, TextEdit, Ui, Window, pos2, vec2,
};

const WIDTH: f32 = 340.0;
/// As a share of the window's height, which keeps it clear of the menus and the strip.
const TALLEST: f32 = 0.76;
const LABEL_WIDTH: f32 = 36.0;
const NO_GOAL: &str = "Never: the reader just goes on";

pub fn show(
    ui: &Ui,
    tour: &GuideTour,
    editor: &GuideEditor,
    state: &mut State,
    requests: &mut Vec<GuideRequest>,
) {
    let screen = ui.ctx().viewport_rect();
    let mut open = true;
    Window::new(RichText::new("Tour editor").size(15.0))
        .id(Id::new("glassbox_inspector_tour_editor"))
        .open(&mut open)
        .resizable(false)
        .default_pos(pos2(8.0, 0.23 * screen.height()))
        .default_size(vec2(WIDTH, TALLEST * screen.height()))
        .show(ui.ctx(), |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            let area = ScrollArea::vertical().max_height(TALLEST * screen.height());
            area.show(ui, |ui| {
                steps(ui, tour, editor, requests);
                // A scope, so that the path keeps its id.
                ui.scope(|ui| {
                    if let Some((_, card)) = &tour.current {
                        words(ui, card, requests);
                        goal(ui, editor, requests);
                    }
                });
                ui.separator();
                super::save(ui, tour, state, requests);
                match (tour.is_unsaved, &tour.file) {
                    (true, _) => widgets::warning(ui, "There are unsaved changes."),
                    (false, Some(_)) => _ = ui.colored_label(theme::ACCENT, "All is saved."),
                    (false, None) => {}
                }
            });
        });
    requests.extend((!open).then_some(GuideRequest::CloseEditor));
}

fn steps(ui: &mut Ui, tour: &GuideTour, editor: &GuideEditor, requests: &mut Vec<GuideRequest>) {
    let mut title = tour.title.clone();
    if field(
        ui,
        TextEdit::singleline(&mut title),
        ("Tour", "The tour's title"),
    ) {
        requests.push(GuideRequest::Retitle(title));
    }
    bar::steps(ui, tour, 4.5, requests);

    let current = tour.current.as_ref().map(|(place, _)| *place);
    let next = current.map(|place| place + 1);
    let capturing = [
        (
            "Save this as a step",
            "Stores the scene, both views, the selection, the settings and the layout, as a new \
             step after this one.",
            Some(GuideRequest::AddStep),
        ),
        (
            "Update this step",
            "Stores all of those in this step, and keeps its words.",
            current.map(|_| GuideRequest::UpdateStep),
        ),
    ];
    let arranging = [
        (
            "Earlier",
            "Swaps this step with the one before.",
            (current.and_then(|place| place.checked_sub(1))).map(GuideRequest::MoveStep),
        ),
        (
            "Later",
            "Swaps this step with the one after.",
            (next.filter(|next| *next < tour.steps.len())).map(GuideRequest::MoveStep),
        ),
        (
            "Delete step",
            "Takes this step out of the tour.",
            current.map(|_| GuideRequest::DeleteStep),
        ),
        (
            "Take back",
            "Undoes the last adding, updating, moving or deleting of a step.",
            editor.can_take_back.then_some(GuideRequest::TakeBack),
        ),
    ];
    for row in [&capturing[..], &arranging] {
        ui.horizontal(|ui| {
            for (text, tooltip, request) in row {
                let is_chief = *request == Some(GuideRequest::AddStep);
                let button = Button::new(*text).selected(is_chief);
                let button = ui.add_enabled(request.is_some(), button);
                if button.on_hover_text(*tooltip).clicked() {
                    requests.extend(request.clone());
                }
            }
        });
    }
}

/// Returns whether it was edited.
fn field(ui: &mut Ui, field: TextEdit, (label, meaning): (&str, &str)) -> bool {
    let row = ui.horizontal_top(|ui| {
        ui.scope(|ui| {
            ui.set_min_width(LABEL_WIDTH);
            widgets::note(ui, label);
        });
        let field = field.hint_text(meaning).desired_width(f32::INFINITY);
        ui.add(field).on_hover_text(meaning).changed()
    });
    row.inner
}

fn words(ui: &mut Ui, card: &Card, requests: &mut Vec<GuideRequest>) {
    ui.separator();
    let mut card = card.clone();
    let mut edited = field(
        ui,
        TextEdit::singleline(&mut card.title),
        ("Title", "A few words"),
    );
    for (text, rows, meaning) in [
        (&mut card.text, 2, ("Text", "What to notice")),
        (
            &mut card.ask,
            1,
            ("Ask", "What the reader should do, if anything"),
        ),
        (&mut card.then, 1, ("Then", "What to say once they have")),
    ] {
        edited |= field(ui, TextEdit::multiline(text).desired_rows(rows), meaning);
    }
    requests.extend(edited.then_some(GuideRequest::Reword(card)));
}

fn goal(ui: &mut Ui, editor: &GuideEditor, requests: &mut Vec<GuideRequest>) {
    let tooltip = "Make the change that you ask of the reader, and then choose it here. The step \
        keeps the scene as it was stored.";
    ui.horizontal(|ui| {
        ui.label("Done when").on_hover_text(tooltip);
        let menu = ComboBox::from_id_salt("goal").width(ui.available_width() - 4.0);
        let menu = (menu.truncate()).selected_text(editor.goal.as_deref().unwrap_or(NO_GOAL));
        let menu = menu.show_ui(ui, |ui| {
            if (ui.selectable_label(editor.goal.is_none(), NO_GOAL)).clicked() {
                requests.push(GuideRequest::WaitFor(None));
            }
            for (place, change) in editor.changes.iter().enumerate() {
                let is_chosen = editor.goal.as_ref() == Some(change);
                if ui.selectable_label(is_chosen, change).clicked() {
                    requests.push(GuideRequest::WaitFor(Some(place)));
                }
            }
            if editor.changes.is_empty() {
                widgets::note(ui, "Make the change yourself, and it is listed here.");
            }
        });
        menu.response.on_hover_text(tooltip);
    });
}
