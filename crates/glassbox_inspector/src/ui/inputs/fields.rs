//! Numbers that are dragged, or clicked and typed.

use crate::{
    settings::Setting,
    ui::{figures::brief, theme, widgets},
};
use bevy::math::Vec3;
use bevy_egui::egui::{Color32, DragValue, Slider, SliderClamping, TextStyle, Ui};
use std::ops::RangeInclusive;

const GAP: f32 = 2.0;
const WIDEST: f32 = 92.0;
const BESIDE_SLIDER: f32 = 56.0;

/// How the fields of one row behave.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    /// For each point dragged.
    pub speed: f32,
    pub suffix: &'a str,
    pub tooltip: &'a str,
}

impl<'a> Fields<'a> {
    pub fn new(speed: f32, tooltip: &'a str) -> Self {
        Self {
            speed,
            suffix: "",
            tooltip,
        }
    }

    pub fn degrees(tooltip: &'a str) -> Self {
        Self {
            suffix: "°",
            ..Self::new(0.5, tooltip)
        }
    }

    /// Side by side across the row. Returns whether one was edited.
    pub fn row<'v>(
        self,
        ui: &mut Ui,
        values: impl ExactSizeIterator<Item = (&'v mut f32, Color32)>,
    ) -> bool {
        let width = (ui.available_width() + GAP) / values.len() as f32 - GAP;
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            let edits = values.map(|(value, color)| self.one(ui, value, color, width));
            edits.filter(|edited| *edited).count() > 0
        });
        row.inner
    }

    /// In the colours of the axes.
    pub fn coordinates(self, ui: &mut Ui, values: &mut [f32]) -> bool {
        let colors = theme::AXES.map(|(_, color)| color);
        self.row(ui, values.iter_mut().zip(colors))
    }

    pub fn one(self, ui: &mut Ui, value: &mut f32, color: Color32, width: f32) -> bool {
        let field = ui.scope(|ui| {
            let style = ui.style_mut();
            style.spacing.interact_size.x = width.floor().clamp(24.0, WIDEST);
            style.spacing.button_padding.x = 2.0;
            style.drag_value_text_style = TextStyle::Monospace;
            style.visuals.override_text_color = Some(color);
            let shown = brief(*value);
            let field = DragValue::new(value)
                .speed(self.speed)
                .suffix(self.suffix)
                .update_while_editing(false)
                .custom_formatter(|value, _| brief(value as f32))
                // Text that is left as it was must not round the value.
                .custom_parser(|text| text.trim().parse().ok().filter(|_| text != shown));
            ui.add(field).on_hover_text(self.tooltip).changed()
        });
        field.inner
    }
}

pub fn vector(ui: &mut Ui, label: (&str, &str), setting: &mut Setting<Vec3>, speed: f32) {
    widgets::row(ui, label, setting, |ui, mut vector| {
        let edited = Fields::new(speed, label.1).coordinates(ui, vector.as_mut());
        edited.then_some(vector)
    });
}

/// The slider covers `range`, and the field beside it takes any number.
pub fn slider(
    ui: &mut Ui,
    label: (&str, &str),
    setting: &mut Setting<f32>,
    (range, suffix): (RangeInclusive<f32>, &str),
) {
    let fields = Fields {
        speed: (range.end() - range.start()) / 400.0,
        suffix,
        tooltip: label.1,
    };
    widgets::row(ui, label, setting, |ui, mut value| {
        let slider = Slider::new(&mut value, range).clamping(SliderClamping::Never);
        let slid = ui.add(slider.show_value(false));
        let slid = slid.on_hover_text(label.1).changed();
        let typed = fields.one(ui, &mut value, theme::TEXT, BESIDE_SLIDER);
        (slid || typed).then_some(value)
    });
}

/// Shows one part of a setting as a setting of its own, with its own mark and reset. Returns the
/// part as the user has edited it.
pub fn part<T: Clone + PartialEq>(
    original: Option<T>,
    current: T,
    control: impl FnOnce(&mut Setting<T>),
) -> Option<T> {
    let mut part = Setting::new(original.unwrap_or_else(|| current.clone()));
    part.set(current.clone());
    control(&mut part);
    Some(part.get()).filter(|edited| *edited != current)
}
