//! Controls that edit a [`Setting`], each with its tooltip, its mark and its reset.

use super::error;
use crate::{settings::Setting, ui::theme};
use bevy_egui::egui::{
    Align, Button, Label, Layout, RichText, Slider, SliderClamping, TextWrapMode, Ui, vec2,
};
use std::ops::RangeInclusive;

/// Of a setting's label and its reset.
pub const LABEL_WIDTH: f32 = 100.0;

/// On the button that resets one setting.
pub const RESET: &str = "⟲";

/// What a slider leaves for its number.
const VALUE_WIDTH: f32 = 66.0;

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

/// A [`choice`] of many alternatives, which take the panel's whole width.
pub fn wide_choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    text: &str,
    tooltip: &str,
    setting: &mut Setting<T>,
    alternatives: &[Alternative<T>],
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        label(ui, text, tooltip, setting);
        if let Some(chosen) = segments(ui, setting.get(), alternatives) {
            setting.set(chosen);
        }
        reset(ui, setting);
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
