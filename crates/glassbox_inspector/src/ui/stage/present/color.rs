//! How a pixel is stored, and what the selected one holds.

use crate::{
    settings::Setting,
    ui::{
        Inspected, history, readout,
        widgets::{self, Alternative},
    },
};
use bevy::color::{LinearRgba, Srgba, color_difference::EuclideanDistance};
use bevy_egui::egui::{ComboBox, Ui, Vec2};
use glassbox_render::{ColorFormat, Dither, Present};
use glassbox_settings::palettes;

const FORMATS: [Alternative<ColorFormat>; 4] = [
    (
        ColorFormat::Rgb16,
        "16",
        "Rgb16: 5 bits each for red, green and blue, and 1 for alpha. With 32 levels, gradients \
         show bands.",
    ),
    (
        ColorFormat::Rgb24,
        "24",
        "Rgb24: 8 bits each for red, green and blue, and no alpha.",
    ),
    (
        ColorFormat::Rgba32,
        "32",
        "Rgba32: 8 bits each for red, green, blue and alpha.",
    ),
    (
        ColorFormat::Float,
        "Float",
        "A 16-bit float to each channel. It can hold light brighter than white.",
    ),
];

const DITHERS: [Alternative<Dither>; 3] = [
    (
        Dither::None,
        "None",
        "Each pixel takes the nearest colour, so gradients show bands.",
    ),
    (
        Dither::Ordered,
        "Ordered",
        "A 4 × 4 pattern says which pixels round up.",
    ),
    (
        Dither::Noise,
        "Noise",
        "Chance says which pixels round up: grain in place of a pattern.",
    ),
];

const NO_PALETTE: (&str, &[Srgba]) = ("None", &[]);

pub fn show(ui: &mut Ui, inspected: &mut Inspected) {
    let present = &mut inspected.settings.present;
    let tooltip = "The bits in a pixel. With too few, a smooth gradient breaks into bands.";
    widgets::choice(ui, "Format, bits", tooltip, &mut present.format, &FORMATS);
    let tooltip = "Mixes two neighbouring colours so that the eye sees the one between. Without \
        it, few colours make bands.";
    widgets::choice(ui, "Dither", tooltip, &mut present.dither, &DITHERS);
    palette(ui, &mut present.palette);

    let present = present.get();
    let history = inspected.history();
    let color = history.map(|history| history.presented);
    widgets::formula(ui, &rounding(&present, color));
    match history {
        Some(history) => {
            let (x, y) = history.pixel.into();
            widgets::section(ui, &format!("Pixel ({x}, {y})"));
            readout::show(ui, history.presented, present.format);
        }
        None => widgets::note(ui, history::why_empty(inspected)),
    }

    widgets::section(ui, "This frame");
    let size = inspected.readings.size;
    let fields = readout::fields(LinearRgba::BLACK, present.format);
    let bits: usize = fields.iter().map(|field| field.bits).sum();
    let bytes = size.as_u64vec2().element_product() * bits as u64 / 8;
    widgets::reading(ui, "Pixels", format!("{} × {}", size.x, size.y));
    widgets::count(ui, &format!("Bytes, at {bits} bits"), bytes);
}

fn palette(ui: &mut Ui, setting: &mut Setting<Vec<Srgba>>) {
    let tooltip = "The only colours that a pixel may have, as when it held a short index and not a \
        colour. Whatever the palette lacks is lost.";
    widgets::row(ui, ("Palette", tooltip), setting, |ui, current| {
        let all = || [NO_PALETTE].iter().chain(palettes::ALL);
        let known = all().find(|(_, colors)| **colors == *current);
        let shown = known.map_or("Custom", |(name, _)| name);
        let menu = ComboBox::from_id_salt("palette").selected_text(shown);
        let mut chosen = None;
        let menu = menu.width(140.0).show_ui(ui, |ui| {
            for &(name, colors) in all() {
                if ui.selectable_label(name == shown, name).clicked() {
                    chosen = Some(colors.to_vec());
                }
            }
        });
        menu.response.on_hover_text(tooltip);
        chosen
    });

    let mut colors = setting.get();
    if colors.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let side = if colors.len() > 32 { 10.0 } else { 16.0 };
        ui.spacing_mut().interact_size = Vec2::splat(side);
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        let mut changed = false;
        for color in colors.iter_mut().take(Present::MAX_PALETTE) {
            if let Some(edited) = readout::edit(ui, *color) {
                (*color, changed) = (edited, true);
            }
        }
        if changed {
            setting.set(colors);
        }
    });
}

/// What the stored number means, filled in for the red of `presented`.
fn rounding(present: &Present, presented: Option<LinearRgba>) -> String {
    let (rule, filled) = if !present.palette.is_empty() {
        let entry = presented.and_then(|color| nearest(&present.palette, color.into()));
        let filled = entry.map(|(index, color)| {
            format!("       = palette[{index}]\n       = {}", color.to_hex())
        });
        ("colour = palette[index]", filled)
    } else if present.format == ColorFormat::Float {
        let filled = presented.map(|color| format!("   red = {:.4}", color.red));
        ("colour = the light, as a float", filled)
    } else {
        let filled = presented.map(|color| {
            let red = readout::fields(color, present.format)[0];
            let most = (1_u16 << red.bits) - 1;
            let share = f32::from(red.value) / f32::from(most);
            format!(" red = {} / {most} = {share:.3}", red.value)
        });
        ("sRGB = stored / (2^bits − 1)", filled)
    };
    filled.map_or_else(|| rule.to_owned(), |filled| format!("{rule}\n{filled}"))
}

fn nearest(palette: &[Srgba], to: Srgba) -> Option<(usize, Srgba)> {
    let entries = palette.iter().take(Present::MAX_PALETTE).copied();
    (entries.enumerate()).min_by(|a, b| a.1.distance(&to).total_cmp(&b.1.distance(&to)))
}
