//! The raster stage's switches.

use crate::ui::{
    Inspected,
    widgets::{self, Alternative},
};
use bevy::render::view::Msaa;
use bevy_egui::egui::{Slider, SliderClamping, Ui};
use glassbox_render::{FillRule, Raster, RasterMode, Rasterizer};

/// The coarsest grid that the slider offers.
const FEWEST_ROWS: u32 = 4;

const RASTERIZERS: [Alternative<Rasterizer>; 3] = [
    (
        Rasterizer::Auto,
        "Auto",
        "Small triangles in compute, large ones in hardware.",
    ),
    (
        Rasterizer::Compute,
        "Compute",
        "Glassbox's compute shaders for every triangle. Slower on large ones.",
    ),
    (
        Rasterizer::Hardware,
        "Hardware",
        "The GPU's fixed-function rasterizer for every triangle. Slower on tiny ones.",
    ),
];

const SAMPLES: [Alternative<Msaa>; 2] = [
    (
        Msaa::Off,
        "1 per pixel",
        "A pixel is covered or it is not, so slanted edges show steps.",
    ),
    (
        Msaa::Sample4,
        "4 per pixel",
        "A pixel can be covered in part, which smooths edges.",
    ),
];

const FILL_RULES: [Alternative<FillRule>; 3] = [
    (
        FillRule::TopLeft,
        "Top-left",
        "The triangle whose top or left edge it is: always exactly one of two neighbours.",
    ),
    (
        FillRule::Both,
        "Both",
        "Both neighbours draw it. The Overdraw view shows their seam.",
    ),
    (
        FillRule::Neither,
        "Neither",
        "Nobody draws it, so cracks open. They are plainest with few sub-pixel bits.",
    ),
];

const MODES: [Alternative<RasterMode>; 3] = [
    (RasterMode::Fill, "Fill", "The inside of each triangle."),
    (
        RasterMode::Line,
        "Line",
        "Only its three edges, as wide as the entity's LineWidth.",
    ),
    (
        RasterMode::Point,
        "Point",
        "Only its three corners, with the entity's PointRadius.",
    ),
];

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    resolution(ui, inspected);
    samples(ui, inspected);
    let raster = &mut inspected.settings.raster;
    let tooltip = "Who draws a sample that lies exactly on an edge. Without a rule, neighbours \
                   overlap or leave a crack.";
    widgets::choice(ui, "Fill rule", tooltip, &mut raster.fill_rule, &FILL_RULES);

    let tooltip = "Corners snap to 1/256 of a pixel with 8 bits, and to whole pixels with none. \
                   With few, moving shapes wobble.";
    let label = ("Subpixel bits", tooltip);
    widgets::row(ui, label, &mut raster.subpixel_bits, |ui, mut bits| {
        let slider = Slider::new(&mut bits, 0..=Raster::MAX_SUBPIXEL_BITS);
        let slider = ui.add(slider.clamping(SliderClamping::Edits));
        slider.on_hover_text(tooltip).changed().then_some(bits)
    });

    let tooltip = "What is drawn of each triangle. Without its inside, it hides nothing.";
    widgets::choice(ui, "Mode", tooltip, &mut raster.mode, &MODES);

    let tooltip = "Who turns triangles into fragments. All three draw the same picture, but not \
                   equally fast.";
    let rasterizer = &mut raster.rasterizer;
    widgets::choice(ui, "Rasterizer", tooltip, rasterizer, &RASTERIZERS);
    match (raster.rasterizer.get(), raster.get().beyond_hardware()) {
        (Rasterizer::Hardware, Some(why)) => {
            widgets::warning(ui, format!("Compute draws instead, because {why}."));
        }
        (Rasterizer::Auto, Some(why)) => {
            widgets::note(ui, format!("Compute draws every triangle, because {why}."));
        }
        _ => {}
    }
}

fn resolution(ui: &mut Ui, inspected: &mut Inspected) {
    let full = inspected.readings.size.y.max(FEWEST_ROWS);
    let tooltip = "How many rows of pixels are drawn, and then enlarged to the viewport. With \
                   few, edges turn to stairs and thin things vanish.";
    let setting = &mut inspected.settings.raster.rows;
    widgets::row(ui, ("Rows", tooltip), setting, |ui, rows| {
        let mut rows = rows.map_or(full, |rows| rows.min(full));
        let slider = Slider::new(&mut rows, FEWEST_ROWS..=full).logarithmic(true);
        let slider = ui.add(slider.clamping(SliderClamping::Edits));
        let changed = slider.on_hover_text(tooltip).changed();
        changed.then_some((rows < full).then_some(rows))
    });
}

fn samples(ui: &mut Ui, inspected: &mut Inspected) {
    let needs_one_sample = inspected.readings.needs_one_sample;
    let msaa = &mut inspected.settings.msaa;
    ui.scope(|ui| {
        ui.add_enabled_ui(needs_one_sample.is_none(), |ui| {
            let tooltip = "At how many points each pixel is tested: the camera's Msaa. With one, \
                           edges are jagged.";
            widgets::choice(ui, "Samples", tooltip, msaa, &SAMPLES);
        });
        if let Some(feature) = needs_one_sample {
            widgets::note(ui, format!("{feature} needs one sample per pixel."));
        } else if let asked @ (Msaa::Sample2 | Msaa::Sample8) = msaa.get() {
            widgets::note(ui, format!("The app asks for {} samples.", asked.samples()));
        }
    });
}
