//! The controls and read-outs that the panels are made of.

use super::theme;
use crate::settings::Setting;
use bevy::color::{ColorToPacked, Srgba};
use bevy_egui::egui::{
    Align, Button, Color32, FontId, Galley, Key, Label, Layout, Painter, Pos2, Rect, RichText,
    Sense, Slider, SliderClamping, TextWrapMode, Ui, Vec2, vec2,
};
use std::{ops::RangeInclusive, sync::Arc};

/// Stands in for a number that is not known.
pub const UNKNOWN: &str = "–";

/// Of a setting's label and its reset.
pub const LABEL_WIDTH: f32 = 100.0;

/// On the button that resets one setting.
pub const RESET: &str = "⟲";

/// What a slider leaves for its number.
const VALUE_WIDTH: f32 = 66.0;

/// `1234567` as `1,234,567`.
pub fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.char_indices() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Whether `key` was pressed, and not for a text field.
pub fn is_hotkey(ui: &Ui, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(key))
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

pub fn color32(color: Srgba) -> Color32 {
    let [r, g, b] = color.to_u8_array_no_alpha();
    Color32::from_rgb(r, g, b)
}

pub fn srgba(color: Color32) -> Srgba {
    Srgba::rgb_u8(color.r(), color.g(), color.b())
}

/// One entry of a legend. One piece, so that a line never breaks between a swatch and its words.
pub struct LegendEntry(Color32, Arc<Galley>);

impl LegendEntry {
    pub fn new(painter: &Painter, (color, meaning): (Srgba, &str)) -> Self {
        let font = FontId::proportional(12.0);
        let text = painter.layout_no_wrap(meaning.to_owned(), font, theme::TEXT);
        Self(color32(color), text)
    }

    pub fn size(&self) -> Vec2 {
        self.1.size() + vec2(20.0, 0.0)
    }

    pub fn paint(self, painter: &Painter, corner: Pos2) {
        let middle = corner + vec2(5.0, self.size().y / 2.0);
        painter.rect_filled(
            Rect::from_center_size(middle, Vec2::splat(10.0)),
            2.0,
            self.0,
        );
        painter.galley(corner + vec2(14.0, 0.0), self.1, theme::TEXT);
    }
}

/// What each false colour means.
pub fn legend(ui: &mut Ui, entries: &[(Srgba, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        for &entry in entries {
            let entry = LegendEntry::new(ui.painter(), entry);
            let (rect, _) = ui.allocate_exact_size(entry.size(), Sense::hover());
            entry.paint(ui.painter(), rect.min);
        }
    });
}

/// Fills the panel with the reason why it is empty.
pub fn placeholder(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| note(ui, text));
}

pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, color);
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

/// One value of a [`choice`]: the value, its label and its tooltip.
pub type Alternative<'a, T> = (T, &'a str, &'a str);

/// Buttons side by side, of which one is down. Returns the one that was clicked.
pub fn segments<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: T,
    alternatives: &[Alternative<T>],
) -> Option<T> {
    let mut clicked = None;
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    for &(value, label, tooltip) in alternatives {
        let button = Button::new(label).selected(value == current);
        let button = ui.add(button.wrap_mode(TextWrapMode::Extend));
        if button.on_hover_text(tooltip).clicked() {
            clicked = Some(value);
        }
    }
    ui.spacing_mut().item_spacing.x = gap;
    ui.add_space(gap - 2.0);
    clicked
}

/// The name of a setting, marked once the user has changed it.
pub fn label<T: Clone + PartialEq>(ui: &mut Ui, text: &str, tooltip: &str, setting: &Setting<T>) {
    let changed = setting.is_changed();
    let color = if changed { theme::NOTICE } else { theme::TEXT };
    let label = ui.add(
        Label::new(RichText::new(text).color(color))
            .truncate()
            .show_tooltip_when_elided(false),
    );
    let mut label = label.on_hover_text(tooltip);
    if let Some(name) = setting.rust_name {
        label = label.on_hover_text(format!("In Rust: {name}"));
    }
    if changed {
        let dot = label.rect.left_center() - vec2(5.0, 0.0);
        ui.painter().circle_filled(dot, 2.5, theme::NOTICE);
    }
}

/// A button that is there only while `setting` is changed.
pub fn reset<T: Clone + PartialEq>(ui: &mut Ui, setting: &mut Setting<T>) {
    if setting.is_changed() {
        let button = ui.add(Button::new(RichText::new(RESET).color(theme::NOTICE)).frame(false));
        if button.on_hover_text("Reset to what the app had.").clicked() {
            setting.reset();
        }
    } else {
        // Or the control after it would get another id, and lose the drag that changed it.
        ui.skip_ahead_auto_ids(1);
    }
}

/// Why the user's edit was not applied, if it was not.
pub fn refusal<T: Clone + PartialEq>(ui: &mut Ui, setting: &Setting<T>) {
    match setting.refusal() {
        Some(why) => error(ui, format!("Not applied: {why}.")),
        None => ui.skip_ahead_auto_ids(1),
    }
}

/// A label with its reset, a control that returns the user's edit, and any refusal.
pub fn row<T: Clone + PartialEq>(
    ui: &mut Ui,
    (text, tooltip): (&str, &str),
    setting: &mut Setting<T>,
    control: impl FnOnce(&mut Ui, T) -> Option<T>,
) {
    ui.horizontal_top(|ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.spacing_mut().item_spacing.x = 2.0;
            reset(ui, setting);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                label(ui, text, tooltip, setting);
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - VALUE_WIDTH).clamp(40.0, 220.0);
            if let Some(value) = control(ui, setting.get()) {
                setting.set(value);
            }
        });
    });
    refusal(ui, setting);
}

pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    tooltip: &str,
    setting: &mut Setting<T>,
    alternatives: &[Alternative<T>],
) {
    row(ui, (label, tooltip), setting, |ui, current| {
        segments(ui, current, alternatives)
    });
}

pub fn checkbox(ui: &mut Ui, label: &str, text: &str, tooltip: &str, setting: &mut Setting<bool>) {
    row(ui, (label, tooltip), setting, |ui, mut on| {
        let checkbox = ui.checkbox(&mut on, text).on_hover_text(tooltip);
        checkbox.changed().then_some(on)
    });
}

/// How a [`number`] is edited. A value of the app's that is out of range is left as it is.
pub enum Scale {
    Linear(RangeInclusive<f32>),
    Logarithmic(RangeInclusive<f32>),
    /// Kept in radians, and shown in this range of degrees.
    Degrees(RangeInclusive<f32>),
}

pub fn number(ui: &mut Ui, label: &str, tooltip: &str, setting: &mut Setting<f32>, scale: Scale) {
    fn slider(value: &mut f32, range: RangeInclusive<f32>) -> Slider<'_> {
        Slider::new(value, range).clamping(SliderClamping::Edits)
    }

    row(ui, (label, tooltip), setting, |ui, mut value| {
        let response = match scale {
            Scale::Linear(range) => ui.add(slider(&mut value, range)),
            Scale::Logarithmic(range) => ui.add(slider(&mut value, range).logarithmic(true)),
            Scale::Degrees(range) => {
                let mut degrees = value.to_degrees();
                let response = ui.add(slider(&mut degrees, range).suffix("°").max_decimals(1));
                value = degrees.to_radians();
                response
            }
        };
        (response.on_hover_text(tooltip).changed() && value.is_finite()).then_some(value)
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_separated() {
        let shown = [0, 999, 1000, 123_456, 1_234_567].map(thousands);
        assert_eq!(shown, ["0", "999", "1,000", "123,456", "1,234,567"]);
    }
}
