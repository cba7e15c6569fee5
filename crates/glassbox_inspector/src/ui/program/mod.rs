//! The editor for the vertex and the fragment program.

mod code;
mod highlight;
mod samples;
#[cfg(test)]
mod tests;

use super::{Inspected, enlarge::Enlarge, theme, widgets};
use crate::settings::Setting;
use bevy::math::Vec4;
use bevy_egui::egui::{
    ComboBox, Id, Rect, RichText, ScrollArea, Sense, Slider, SliderClamping, TextStyle, Ui, vec2,
};
use glassbox_render::{Program, ProgramError, Programs};
use samples::Sample;

/// Of the code, at least.
const HEIGHT: f32 = 150.0;
/// What is kept free under the code.
const FOOT: f32 = 160.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Vertex,
    Fragment,
}

impl Kind {
    fn title(self) -> &'static str {
        match self {
            Self::Vertex => "Vertex program",
            Self::Fragment => "Fragment program",
        }
    }

    fn tooltip(self) -> &'static str {
        match self {
            Self::Vertex => {
                "WGSL that runs for each vertex, before the model matrix. Without it, every mesh \
                keeps the shape that it was made with. A sun's shadows of opaque meshes follow it; \
                those of point and spot lights and of masked meshes do not."
            }
            Self::Fragment => {
                "WGSL that runs for each pixel, after the lighting model. Without it, the model's \
                colour is the last word."
            }
        }
    }

    fn plain(self) -> &'static str {
        match self {
            Self::Vertex => Programs::PLAIN_VERTEX,
            Self::Fragment => Programs::PLAIN_FRAGMENT,
        }
    }

    fn samples(self) -> &'static [Sample] {
        match self {
            Self::Vertex => samples::VERTEX,
            Self::Fragment => samples::FRAGMENT,
        }
    }

    fn setting<'a>(self, inspected: &'a mut Inspected) -> &'a mut Setting<Option<Program>> {
        match self {
            Self::Vertex => &mut inspected.settings.programs.vertex,
            Self::Fragment => &mut inspected.settings.programs.fragment,
        }
    }

    fn mistake<'a>(self, inspected: &Inspected<'a>) -> Option<&'a ProgramError> {
        match self {
            Self::Vertex => inspected.program_errors?.vertex.as_ref(),
            Self::Fragment => inspected.program_errors?.fragment.as_ref(),
        }
    }
}

#[derive(Default)]
pub struct State {
    enlarge: Enlarge,
    /// What the user last typed, so that looking at a sample does not lose it.
    typed: Option<String>,
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, kind: Kind, state: &mut State) {
    let State { enlarge, typed } = state;
    let name = ("Program", kind.tooltip());
    widgets::row(ui, name, kind.setting(inspected), |ui, program| {
        let chosen = menu(ui, kind, program, typed.as_deref());
        enlarge.button(ui);
        chosen
    });
    enlarge.show(ui, kind.title(), HEIGHT + FOOT, |ui, height| {
        ui.push_id(kind, |ui| {
            editor(ui, inspected, kind, typed, (height - FOOT).max(HEIGHT));
            parameters(ui, &mut inspected.settings.programs.parameters);
            reference(ui);
        });
    });
}

/// Returns the user's choice.
fn menu(
    ui: &mut Ui,
    kind: Kind,
    program: Option<Program>,
    typed: Option<&str>,
) -> Option<Option<Program>> {
    let text = |text: &str| Some(Program::Text(text.to_owned()));
    let none = ("None", "No program runs.", None);
    let own = typed.map(|typed| ("Yours", "What you last typed here.", text(typed)));
    let samples = (kind.samples().iter()).map(|it| (it.name, it.lesson, text(it.text)));
    let entries: Vec<_> = [none].into_iter().chain(samples).chain(own).collect();
    let current = match entries.iter().find(|(.., entry)| *entry == program) {
        Some((name, ..)) => name,
        None if matches!(program, Some(Program::Asset(_))) => "From a file",
        None => "Custom",
    };

    let mut chosen = None;
    let menu = ComboBox::from_id_salt(kind).selected_text(current);
    let menu = menu.width(0.0).height(320.0).truncate();
    let shown = menu.show_ui(ui, |ui| {
        for (name, lesson, entry) in entries {
            let button = ui.selectable_label(name == current, name);
            if button.on_hover_text(lesson).clicked() {
                chosen = Some(entry);
            }
        }
    });
    (shown.response).on_hover_text("Choose a sample to start from, or type below.");
    chosen
}

fn editor(
    ui: &mut Ui,
    inspected: &mut Inspected,
    kind: Kind,
    typed: &mut Option<String>,
    height: f32,
) {
    let (program, mistake) = (kind.setting(inspected).get(), kind.mistake(inspected));
    let text = match &program {
        Some(program) => inspected.program_text(program),
        None => Some(kind.plain()),
    };
    let code = ScrollArea::vertical().max_height(height);
    let code = code.min_scrolled_height(height).show(ui, |ui| {
        let Some(mut text) = text.map(str::to_owned) else {
            return widgets::warning(ui, "Its file has not loaded, or is not WGSL.");
        };
        let id = Id::new(("glassbox_inspector_program", kind));
        if code::edit(ui, id, &mut text, mistake) {
            *typed = Some(text.clone());
            kind.setting(inspected).set(Some(Program::Text(text)));
        }
    });
    // A scope, so that the sliders' ids do not depend on what is said here.
    ui.scope(|ui| match (mistake, &program) {
        (Some(mistake), _) => {
            report(ui, mistake, code.inner_rect);
            widgets::note(ui, "The last good program is drawing.");
        }
        (None, Some(Program::Asset(_))) => {
            widgets::note(ui, "Typing edits a copy, not the file.");
        }
        (None, _) => widgets::note(ui, "It runs as you type."),
    });
}

/// Under the `code`, or over its last lines in view if that place is scrolled out of sight.
fn report(ui: &mut Ui, mistake: &ProgramError, code: Rect) {
    let text = format!("Line {}: {}", mistake.line, mistake.message);
    let font = TextStyle::Body.resolve(ui.style());
    let text = (ui.painter()).layout(text, font, theme::ERROR, ui.available_width());
    let (place, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), text.size().y), Sense::hover());
    let top = (ui.clip_rect().bottom() - place.height() - 2.0)
        .max(code.top())
        .min(place.top());
    let place = place.translate(vec2(0.0, top - place.top()));
    ui.painter()
        .rect_filled(place.expand(2.0), 0.0, theme::PANEL);
    ui.painter().galley(place.min, text, theme::ERROR);
}

fn parameters(ui: &mut Ui, setting: &mut Setting<Vec4>) {
    let tooltip = "Both programs read these as inputs.parameters. Without them, each new value \
        would mean compiling again. Type a number to go past the slider's end.";
    widgets::row(ui, ("Parameters", tooltip), setting, |ui, mut values| {
        let mut changed = false;
        ui.vertical(|ui| {
            ui.spacing_mut().slider_width -= 16.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            for (value, (axis, color)) in values.as_mut().iter_mut().zip(theme::AXES) {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(axis).monospace().color(color));
                    let slider = Slider::new(value, -1.0..=1.0).clamping(SliderClamping::Never);
                    changed |= ui.add(slider).on_hover_text(tooltip).changed();
                });
            }
        });
        (changed && values.is_finite()).then_some(values)
    });
}

fn reference(ui: &mut Ui) {
    ui.collapsing("What a program is given", |ui| {
        let area = ScrollArea::both().max_height(HEIGHT);
        area.min_scrolled_height(HEIGHT).show(ui, |ui| {
            code::listing(ui, Programs::TYPES.trim_end());
        });
    });
}
