//! What the panels are made of: notes, read-outs, frames and controls.

mod controls;
mod legend;

pub use controls::*;
pub use legend::*;

use super::{figures::thousands, theme};
use bevy_egui::egui::{
    Align, Frame, Id, Key, Label, Layout, Margin, Pos2, Response, RichText, Ui, Window, vec2,
};

/// How often `key` was pressed in this frame, and not for a text field.
fn presses(ui: &Ui, key: Key) -> usize {
    match ui.ctx().text_edit_focused() {
        true => 0,
        false => ui.input(|input| input.num_presses(key)),
    }
}

pub fn is_hotkey(ui: &Ui, key: Key) -> bool {
    presses(ui, key) > 0
}

/// Which of `count` pages Page Up and Page Down lead to. A slow frame may have several presses.
pub fn turn_pages(ui: &Ui, current: usize, count: usize) -> usize {
    let page = (current + presses(ui, Key::PageDown)).saturating_sub(presses(ui, Key::PageUp));
    page.min(count.saturating_sub(1).max(current))
}

/// Where `response` was clicked in this frame.
pub fn clicked_at(response: &Response) -> Option<Pos2> {
    (response.interact_pointer_pos()).filter(|_| response.clicked())
}

/// A box that is darker than the panel.
pub fn well(margin: Margin) -> Frame {
    let frame = Frame::new().inner_margin(margin);
    frame.fill(theme::BACKDROP).corner_radius(theme::RADIUS)
}

/// A window that starts clear of the strip and of the camera's picture.
pub fn dialog<'a>(ui: &Ui, id: &str, title: &str, width: f32) -> Window<'a> {
    Window::new(RichText::new(title).size(15.0))
        .id(Id::new(id))
        .collapsible(false)
        .resizable(false)
        .default_pos(ui.ctx().viewport_rect().lerp_inside([0.06, 0.3]))
        .default_width(width)
}

pub fn formula(ui: &mut Ui, formula: &str) {
    well(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.take_available_width();
        ui.label(RichText::new(formula).monospace().strong());
    });
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).small().weak());
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).weak());
}

pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).color(theme::NOTICE)).wrap());
}

pub fn error(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).color(theme::ERROR)).wrap());
}

/// Fills the panel with the reason why it is empty.
pub fn placeholder(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| note(ui, text));
}

/// A row with `label` on the left and `value` on the right.
pub fn reading(ui: &mut Ui, label: &str, value: impl Into<String>) {
    let size = vec2(ui.available_width(), 16.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(value).monospace().strong());
        });
    });
}

pub fn count(ui: &mut Ui, label: &str, count: u64) {
    reading(ui, label, thousands(count));
}
