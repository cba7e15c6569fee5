//! The fading of what is far away.

use super::{lit, nothing_lit};
use crate::ui::{Inspected, readout, widgets};
use bevy_egui::egui::{Slider, SliderClamping, Ui};

const RULE: &str = "kept = exp(−haze × distance)";

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let lighting = &mut inspected.settings.lighting;
    let tooltip = "How fast things fade with distance. At zero the air is clear, and far things \
        look as near as close ones.";
    widgets::row(
        ui,
        ("Haze", tooltip),
        &mut lighting.haze,
        |ui, mut density| {
            let slider = Slider::new(&mut density, 0.0..=2.0).clamping(SliderClamping::Edits);
            let slider = slider
                .logarithmic(true)
                .smallest_positive(1e-3)
                .max_decimals(3);
            let changed = ui.add(slider).on_hover_text(tooltip).changed();
            (changed && density.is_finite()).then_some(density)
        },
    );
    let tooltip = "What things fade to. Unless it is the background's colour, they stand out \
        however far away they are.";
    let color = &mut lighting.haze_color;
    widgets::row(ui, ("Haze colour", tooltip), color, readout::edit);

    let density = lighting.haze.get();
    match lit(inspected).zip(inspected.chain) {
        Some(((fragment, terms), chain)) => {
            let distance = (chain.view_from_world.transform_point3(fragment.position)).length();
            let filled = format!("exp(−{density:.3} × {distance:.2})");
            let kept = 1.0 - terms.haze;
            widgets::formula(ui, &format!("{RULE}\n     = {filled}\n     = {kept:.3}"));
        }
        None => {
            widgets::formula(ui, RULE);
            nothing_lit(ui, inspected);
        }
    }
    if density > 0.0 {
        let half = std::f32::consts::LN_2 / density;
        widgets::reading(ui, "Half is lost at", format!("{half:.2} units"));
    }
}
