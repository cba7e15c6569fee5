//! A colour as a swatch, in the usual notations, and as bits.

mod encoding;

pub use encoding::{Displayed, fields};

use super::{theme, widgets};
use bevy::prelude::{Alpha, ColorToPacked, LinearRgba, Srgba};
use bevy_egui::egui::{Color32, Rect, RichText, Sense, StrokeKind, Ui, vec2};
use glassbox_render::ColorFormat;

/// Red, green, blue and alpha, wherever they are named.
pub const CHANNELS: [(&str, Color32); 4] = [
    ("red", theme::AXES[0].1),
    ("green", theme::AXES[1].1),
    ("blue", theme::AXES[2].1),
    ("alpha", theme::TEXT),
];

pub fn paint_swatch(ui: &Ui, rect: Rect, color: LinearRgba) {
    let [r, g, b, _] = Displayed::of(color).bytes();
    let (fill, edge) = (Color32::from_rgb(r, g, b), (1.0, theme::LINE));
    (ui.painter()).rect(rect, 2.0, fill, edge, StrokeKind::Inside);
}

/// A swatch that opens a picker. Returns the user's edit.
pub fn edit(ui: &mut Ui, color: Srgba) -> Option<Srgba> {
    let mut bytes = color.to_u8_array_no_alpha();
    let button = ui.color_edit_button_srgb(&mut bytes);
    let button = button.on_hover_text(format!("{}. Click to change it.", color.to_hex()));
    (button.changed()).then(|| Srgba::from_u8_array_no_alpha(bytes).with_alpha(color.alpha))
}

pub fn show(ui: &mut Ui, color: LinearRgba, format: ColorFormat) {
    let (swatch, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    paint_swatch(ui, swatch, color);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        notations(ui, color);
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        bits(ui, color, format);
    });
}

fn notations(ui: &mut Ui, color: LinearRgba) {
    let displayed = Displayed::of(color);
    let [r, g, b, _] = displayed.bytes();
    let [h, s, v] = displayed.hsv();
    let [c, m, y, k] = displayed.cmyk();
    let LinearRgba {
        red, green, blue, ..
    } = color;
    let rows = [
        (
            "RGB",
            format!("{r}, {g}, {b}"),
            "How bright the three lamps of the pixel are, in sRGB from 0 to 255.",
        ),
        ("Hex", displayed.hex(), "The same three bytes in base 16."),
        (
            "HSV",
            format!("{h}°, {s}%, {v}%"),
            "Hue round the colour wheel, how far it is from grey, and how bright.",
        ),
        (
            "CMYK",
            format!("{c}%, {m}%, {y}%, {k}%"),
            "Cyan, magenta, yellow and black ink, by the plain formula, with no printer's profile.",
        ),
        (
            "Linear",
            format!("{red:.3}, {green:.3}, {blue:.3}"),
            "The amount of light, as shaders use it. Half the light is 188 in sRGB, not 128.",
        ),
    ];
    for (name, value, tooltip) in rows {
        let row = ui.scope(|ui| widgets::reading(ui, name, value));
        row.response.on_hover_text(tooltip);
    }
}

fn bits(ui: &mut Ui, color: LinearRgba, format: ColorFormat) {
    let fields = fields(color, format);
    let row = ui.scope(|ui| widgets::reading(ui, "Bits", encoding::packed(&fields)));
    row.response.on_hover_text(match format {
        ColorFormat::Float => "Red first. Each channel is a sign, an exponent and a fraction.",
        _ => "All the channels in a row, red first.",
    });
    ui.spacing_mut().interact_size.y = 16.0;
    for (field, (name, color)) in fields.into_iter().zip(CHANNELS) {
        let line = match format {
            ColorFormat::Float => format!("{name:<6}{}", field.binary()),
            _ => format!("{name:<6}{:>8} = {}", field.binary(), field.value),
        };
        ui.label(RichText::new(line).monospace().color(color));
    }
}
