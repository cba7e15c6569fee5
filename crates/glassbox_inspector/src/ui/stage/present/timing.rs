//! The passes' times against the frame budget, and what paces the frames.

use super::frame_ms;
use crate::{
    settings::Setting,
    ui::{
        Inspected, hues, theme,
        widgets::{self, Alternative},
    },
};
use bevy::window::PresentMode;
use bevy_egui::egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};
use glassbox_probe::{Pass, PassTimes};

/// Frames a second, where there is no cap.
const USUAL_RATE: u32 = 60;
/// Times are averaged over about this many seconds, or they could not be read.
const SMOOTHING: f32 = 0.4;

const CAPS: [Alternative<Option<u32>>; 5] = [
    (None, "Off", "As many frames as the machine can draw."),
    (
        Some(16),
        "16",
        "Silent film: motion only just holds together.",
    ),
    (Some(24), "24", "Cinema."),
    (Some(30), "30", "Television, and many console games."),
    (
        Some(60),
        "60",
        "One frame to each refresh of most displays.",
    ),
];

#[derive(Default)]
pub struct State {
    /// In milliseconds, smoothed.
    passes: Vec<(Pass, f32)>,
}

impl State {
    fn follow(&mut self, times: &PassTimes, seconds: f32) {
        let weight = 1.0 - (-seconds / SMOOTHING).exp();
        let smoothed = times.passes.iter().map(|&(pass, time)| {
            let now = time.as_secs_f32() * 1e3;
            let before = self.passes.iter().find(|(other, _)| *other == pass);
            (pass, before.map_or(now, |(_, ms)| ms + weight * (now - ms)))
        });
        self.passes = smoothed.collect();
    }
}

pub fn show(ui: &mut Ui, inspected: &mut Inspected, state: &mut State) {
    vsync(ui, inspected.present_mode);
    let cap = &mut inspected.settings.present.frame_rate_cap;
    let tooltip = "The most frames a second. With too few, motion breaks into separate pictures.";
    widgets::choice(ui, "Rate cap", tooltip, cap, &CAPS);
    let rate = cap.get().unwrap_or(USUAL_RATE).max(1);
    let budget = 1e3 / rate as f32;
    widgets::formula(ui, &format!("budget = 1000 ms / {rate} = {budget:.1} ms"));

    ui.scope(|ui| match inspected.pass_times() {
        None => widgets::note(ui, "Waiting for the GPU's times."),
        Some(times) if times.passes.is_empty() => {
            widgets::note(ui, "This GPU has no timestamps, so passes cannot be timed.");
        }
        Some(times) => {
            state.follow(times, ui.input(|input| input.stable_dt));
            passes(ui, &state.passes, budget);
        }
    });
    if let Some(ms) = frame_ms(inspected.readings) {
        widgets::section(ui, "Whole frame");
        let rate = format!("{:.1} per second", 1e3 / ms);
        widgets::reading(ui, &format!("{ms:.1} ms"), rate);
        widgets::note(ui, "With the CPU's work, the inspector and any waiting.");
    }
}

fn vsync(ui: &mut Ui, setting: &mut Setting<PresentMode>) {
    let waits = |mode| !matches!(mode, PresentMode::AutoNoVsync | PresentMode::Immediate);
    let tooltip = "Shows a new frame only between two refreshes of the display. Without it, frames \
        come sooner but can tear, unless the desktop prevents that. It is the Window's \
        present_mode.";
    let original = setting.original();
    widgets::row(ui, ("V-sync", tooltip), setting, |ui, mode| {
        let mut on = waits(mode);
        let checkbox = ui.checkbox(&mut on, "Wait for the display");
        let usual = match on {
            true => PresentMode::AutoVsync,
            false => PresentMode::AutoNoVsync,
        };
        let mode = original.filter(|it| waits(*it) == on).unwrap_or(usual);
        checkbox.on_hover_text(tooltip).changed().then_some(mode)
    });
}

fn passes(ui: &mut Ui, passes: &[(Pass, f32)], budget: f32) {
    let total: f32 = passes.iter().map(|(_, ms)| ms).sum();
    bar(ui, passes, budget, (1.1 * budget).max(total));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 16.0;
    for &(pass, ms) in passes {
        let (name, color, tooltip) = describe(pass);
        let row = ui.horizontal(|ui| {
            widgets::swatch(ui, color);
            widgets::reading(ui, name, format!("{ms:.2} ms"));
        });
        row.response.on_hover_text(tooltip);
    }
    let share = format!("GPU: {:.0}% of the budget", 100.0 * total / budget);
    widgets::reading(ui, &share, format!("{total:.2} ms"));
}

/// The passes end to end, on a scale of `span` milliseconds.
fn bar(ui: &mut Ui, passes: &[(Pass, f32)], budget: f32, span: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
    let track = rect.with_min_y(rect.top() + 16.0);
    let x = |ms: f32| track.left() + track.width() * ms / span;
    let painter = ui.painter();
    painter.rect_filled(track, 0.0, theme::BACKDROP);
    let mut start = 0.0;
    for &(pass, ms) in passes {
        let piece = Rect::from_x_y_ranges(x(start)..=x(start + ms), track.y_range());
        painter.rect_filled(piece, 0.0, describe(pass).1);
        start += ms;
    }
    painter.vline(x(budget), rect.y_range(), (2.0, theme::STRONG));
    let (align, gap) = match budget > span / 2.0 {
        true => (Align2::RIGHT_TOP, -5.0),
        false => (Align2::LEFT_TOP, 5.0),
    };
    let (at, font) = (
        pos2(x(budget) + gap, rect.top()),
        FontId::proportional(12.0),
    );
    painter.text(at, align, "budget", font, theme::STRONG);
}

/// A name, a colour and a tooltip.
fn describe(pass: Pass) -> (&'static str, Color32, &'static str) {
    match pass {
        Pass::Rasterize => (
            "Assembly to raster",
            hues::SKY,
            "These stages run as one. Their time grows with the triangles.",
        ),
        Pass::Depth => (
            "Depth and prepasses",
            hues::GREEN,
            "Handing the depth buffer to Bevy, and any prepasses.",
        ),
        Pass::Shade => (
            "Interpolate and shade",
            hues::ORANGE,
            "Their time grows with the pixels and the lights.",
        ),
        Pass::Bevy => (
            "Left to Bevy",
            hues::PURPLE,
            "The meshes that Bevy draws itself, the sky and gizmos.",
        ),
        Pass::Present => (
            "Post-process and present",
            hues::YELLOW,
            "Effects, tone mapping, and rounding to the format.",
        ),
    }
}
