//! One step's words, what it asks for, and the buttons that lead on.

use crate::{
    Card, GuideRequest, GuideTour,
    ui::{theme, widgets},
};
use bevy_egui::egui::{
    Align, Button, Color32, FontId, Frame, Label, Layout, Margin, RichText, ScrollArea, Ui, vec2,
};

const TEXT_SIZE: f32 = 15.0;
/// The share of the width that the text has. The task has the rest.
const TEXT_SHARE: f32 = 0.57;
/// The share of the window's height from which the words scroll.
const TALLEST: f32 = 0.3;
const TASK_MARGIN: Margin = Margin::symmetric(8, 4);

fn frame() -> Frame {
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 6));
    (frame.fill(theme::PANEL).corner_radius(theme::RADIUS)).stroke((1.0, theme::ACCENT))
}

pub fn offer(ui: &mut Ui, words: &str, requests: &mut Vec<GuideRequest>) {
    frame().show(ui, |ui| {
        ui.take_available_width();
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(words).size(TEXT_SIZE).strong());
            let take = ui.add(Button::new("Take the tour").fill(theme::SELECTED));
            if take.on_hover_text("You can leave at any step.").clicked() {
                requests.push(GuideRequest::AnswerOffer(true));
            }
            let decline = ui.button("No, thanks");
            if (decline.on_hover_text("It stays in the Tour menu.")).clicked() {
                requests.push(GuideRequest::AnswerOffer(false));
            }
        });
    });
}

pub fn show(ui: &mut Ui, tour: &GuideTour, requests: &mut Vec<GuideRequest>) {
    frame().show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, tour, requests);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    heading(ui, tour, requests);
                });
            });
        });
        if let Some((_, card)) = &tour.current {
            let tallest = TALLEST * ui.ctx().viewport_rect().height();
            let area = ScrollArea::vertical().min_scrolled_height(0.0);
            area.max_height(tallest)
                .show(ui, |ui| words(ui, card, tour.is_done));
        }
    });
}

fn heading(ui: &mut Ui, tour: &GuideTour, requests: &mut Vec<GuideRequest>) {
    let Some((current, card)) = &tour.current else {
        return widgets::note(ui, "This tour has no steps yet.");
    };
    let count = format!("{} of {}", current + 1, tour.steps.len());
    let list = ui.menu_button(count, |ui| {
        ui.set_width(300.0);
        ui.add(Label::new(RichText::new(&tour.title).weak()).truncate());
        steps(ui, tour, 24.0, requests);
    });
    list.response.on_hover_text("Go to any step.");
    ui.add(Label::new(RichText::new(&card.title).size(17.0).strong()).truncate());
}

/// A list, at most `rows` high, in which a click opens a step.
pub fn steps(ui: &mut Ui, tour: &GuideTour, rows: f32, requests: &mut Vec<GuideRequest>) {
    let current = tour.current.as_ref().map(|(place, _)| *place);
    let row = ui.spacing().interact_size.y;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().max_height(rows * row);
        area.show_rows(ui, row, tour.steps.len(), |ui, in_view| {
            for place in in_view {
                let title = format!("{}. {}", place + 1, tour.steps[place]);
                let button = Button::selectable(current == Some(place), title).right_text("");
                if (ui.add_sized([ui.available_width(), row], button.truncate())).clicked() {
                    requests.push(GuideRequest::GoTo(place));
                }
            }
        });
    });
}

/// From right to left.
fn buttons(ui: &mut Ui, tour: &GuideTour, requests: &mut Vec<GuideRequest>) {
    let mut button = |ui: &mut Ui, button: Button, tooltip: &str, request: Option<GuideRequest>| {
        let button = ui.add_enabled(request.is_some(), button);
        requests.extend(request.filter(|_| button.on_hover_text(tooltip).clicked()));
    };
    let end = Some(GuideRequest::End);
    let tooltip = "Closes the tour. The scene stays, to play with.";
    button(ui, Button::new("End tour"), tooltip, end.clone());
    let Some((current, card)) = &tour.current else {
        return;
    };
    ui.separator();
    let lit = |text| Button::new(text).selected(tour.is_done || card.ask.is_empty());
    if current + 1 < tour.steps.len() {
        let next = Some(GuideRequest::GoTo(current + 1));
        button(ui, lit("Next"), "The next step (Page Down).", next);
    } else {
        button(ui, lit("Finish"), tooltip, end);
    }
    let again = Some(GuideRequest::GoTo(*current));
    let tooltip = "Puts everything back as this step began (Home).";
    button(ui, Button::new("Reset step"), tooltip, again);
    let (back, tooltip) = (current.checked_sub(1), "The step before (Page Up).");
    button(
        ui,
        Button::new("Back"),
        tooltip,
        back.map(GuideRequest::GoTo),
    );
}

fn words(ui: &mut Ui, card: &Card, is_done: bool) {
    let text = RichText::new(&card.text).size(TEXT_SIZE);
    if card.ask.is_empty() {
        ui.label(text);
        return;
    }
    ui.horizontal_top(|ui| {
        let column = Layout::top_down(Align::Min);
        let width = TEXT_SHARE * ui.available_width();
        ui.allocate_ui_with_layout(vec2(width, 0.0), column, |ui| {
            ui.set_width(width);
            ui.label(text);
        });
        ui.with_layout(column, |ui| task(ui, card, is_done));
    });
}

/// As high before as after, so that the panels do not move in the middle of a drag.
fn task(ui: &mut Ui, card: &Card, is_done: bool) {
    let width = (ui.available_width() - TASK_MARGIN.sum().x).max(1.0);
    let lay_out = |text| {
        let font = FontId::proportional(TEXT_SIZE);
        ui.painter().layout(text, font, Color32::PLACEHOLDER, width)
    };
    let asked = lay_out(format!("Your turn: {}", card.ask));
    let done = lay_out(format!("✔ Done. {}", card.then));
    let height = asked.size().y.max(done.size().y);
    let (fill, text) = match is_done {
        true => (theme::DONE, done),
        false => (theme::SELECTED, asked),
    };
    let frame = Frame::new().inner_margin(TASK_MARGIN).fill(fill);
    frame.corner_radius(theme::RADIUS).show(ui, |ui| {
        ui.set_min_size(vec2(width, height));
        ui.visuals_mut().widgets.noninteractive.fg_stroke.color = theme::STRONG;
        ui.label(text);
    });
}
