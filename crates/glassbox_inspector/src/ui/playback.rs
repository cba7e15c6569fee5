//! Scrubbing and playing through the scene's triangles, in the order in which they are drawn.

use super::{Inspected, figures, widgets};
use crate::settings::CameraSettings;
use bevy_egui::egui::{Button, DragValue, Slider, SliderClamping, Ui};

pub const PLAY: &str = "⏵";
pub const HOLD: &str = "⏸";
/// Playing takes this long, unless that is too slow for each triangle to be seen arriving.
const PLAY_SECONDS: f64 = 8.0;
const LEAST_PER_SECOND: f64 = 4.0;
const TOOLTIP: &str = "Draws only this many of the scene's triangles, in the order in which they \
    are submitted. The rest leave holes.";

fn triangles_in_scene(inspected: &Inspected) -> u64 {
    (inspected.readings.counts).map_or(0, |counts| counts.triangles_in_scene)
}

/// The first half of a row.
pub fn label_and_buttons(ui: &mut Ui, inspected: &mut Inspected) {
    let all = triangles_in_scene(inspected);
    ui.spacing_mut().item_spacing.x = 4.0;
    widgets::label(
        ui,
        "First triangles",
        TOOLTIP,
        &inspected.settings.assembly.first_triangles,
    );
    buttons(ui, inspected.settings, all);
}

/// The rest of that row, or a row of its own.
pub fn slider(ui: &mut Ui, inspected: &mut Inspected) {
    let all = triangles_in_scene(inspected);
    let settings = &mut *inspected.settings;
    let mut count = settings.assembly.first_triangles.get().unwrap_or(all);
    let number_width = 8.0 * figures::thousands(all).len() as f32 + 20.0;
    ui.spacing_mut().slider_width = (ui.available_width() - number_width - 36.0).max(20.0);
    let slider = Slider::new(&mut count, 0..=all).clamping(SliderClamping::Edits);
    let slider = ui.add(slider.smart_aim(false).show_value(false));
    let field = DragValue::new(&mut count).range(0..=all).speed(0.2);
    let field = field
        .custom_formatter(|count, _| figures::thousands(count as u64))
        .custom_parser(|text| text.replace(',', "").trim().parse().ok());
    let field = ui.add(field.clamp_existing_to_range(false));
    if (slider | field).on_hover_text(TOOLTIP).changed() {
        stop_at(settings, Some(count).filter(|count| *count < all));
    }
    reset(ui, settings);
}

/// Play or hold, one fewer and one more, of `all` triangles.
fn buttons(ui: &mut Ui, settings: &mut CameraSettings, all: u64) {
    let first = (settings.assembly.first_triangles.get()).filter(|count| *count < all);
    let is_playing = settings.played.is_some();
    let button = Button::new(if is_playing { HOLD } else { PLAY }).selected(is_playing);
    let button = ui.add_enabled(all > 0, button);
    let tooltip = "Draws the scene one triangle after another.";
    if button.on_hover_text(tooltip).clicked() {
        settings.played = (!is_playing).then_some(first.unwrap_or(0) as f64 / all as f64);
    }
    let (fewer, more) = (
        first.unwrap_or(all).saturating_sub(1),
        first.map_or(1, |count| count + 1),
    );
    for (label, tooltip, count) in [
        ("−1", "Draws one triangle fewer.", fewer),
        (
            "+1",
            "Draws one more, or starts again from the first.",
            more,
        ),
    ] {
        if ui.button(label).on_hover_text(tooltip).clicked() {
            stop_at(settings, Some(count).filter(|count| *count < all));
        }
    }
}

/// `None` draws them all.
pub fn stop_at(settings: &mut CameraSettings, count: Option<u64>) {
    settings.played = None;
    settings.assembly.first_triangles.set(count);
}

/// The reset button, which also ends playing.
pub fn reset(ui: &mut Ui, settings: &mut CameraSettings) {
    let first = &mut settings.assembly.first_triangles;
    let before = first.get();
    widgets::reset(ui, first);
    if first.get() != before {
        settings.played = None;
    }
}

/// Lets more triangles in while they are being played, whichever panels are shown.
pub fn play(ui: &Ui, inspected: &mut Inspected) {
    let settings = &mut *inspected.settings;
    let Some((share, counts)) = settings.played.zip(inspected.readings.counts) else {
        return;
    };
    let all = counts.triangles_in_scene as f64;
    let seconds = f64::from(ui.input(|input| input.stable_dt).min(0.25));
    let share = share + seconds / PLAY_SECONDS.min(all / LEAST_PER_SECOND);
    settings.played = Some(share).filter(|share| *share < 1.0);
    let first = settings.played.map(|share| (share * all) as u64);
    settings.assembly.first_triangles.set(first);
}
