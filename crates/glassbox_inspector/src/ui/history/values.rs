//! A fragment's numbers and colours, as text and chips.

use super::words;
use crate::ui::{Inspected, figures, readout, theme, widgets};
use bevy::color::LinearRgba;
use bevy_egui::egui::{Grid, Response, Sense, TextFormat, TextStyle, Ui, Vec2, text::LayoutJob};
use glassbox_probe::Fragment;

/// In the colours of their axes.
pub fn coordinates(ui: &Ui, values: &[f32], write: impl Fn(f32) -> String) -> LayoutJob {
    let font = TextStyle::Monospace.resolve(ui.style());
    let mut text = LayoutJob::default();
    for (place, (value, (_, color))) in values.iter().zip(theme::AXES).enumerate() {
        let gap = if place == 0 { 0.0 } else { 6.0 };
        text.append(&write(*value), gap, TextFormat::simple(font.clone(), color));
    }
    text
}

pub fn chip(ui: &mut Ui, color: LinearRgba, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    readout::paint_swatch(ui, rect, color);
    response
}

pub fn mip_level(fragment: &Fragment) -> String {
    (fragment.mip_level).map_or(figures::UNKNOWN.into(), |level| format!("{level:.2}"))
}

/// All that is known of one fragment, for a tooltip.
pub fn details(ui: &mut Ui, inspected: &Inspected, fragment: &Fragment) {
    ui.strong(words::triangle_name(inspected, fragment.id));
    let (fate, _) = words::fate(fragment);
    ui.label(format!("{fate}: {}.", words::reason(inspected, fragment)));
    if let Some(why) = fragment.left_to_bevy {
        let text = format!("Bevy draws it because {why}, so this follows from its geometry.");
        widgets::warning(ui, text);
    }
    let grid = Grid::new("fragment").min_row_height(16.0);
    grid.spacing([10.0, 1.0]).show(ui, |ui| {
        let LinearRgba {
            red,
            green,
            blue,
            alpha,
        } = fragment.color;
        let side = if fragment.is_front { "front" } else { "back" };
        for (name, value) in [
            ("Drawn as number", figures::thousands(fragment.order + 1)),
            ("Side seen", side.to_owned()),
            ("Distance", figures::entry(fragment.distance)),
            ("z / w", figures::exact(fragment.depth)),
            ("Stored depth", figures::exact(fragment.stored_depth)),
            (
                "Barycentrics",
                figures::entries(&fragment.barycentric.to_array()),
            ),
            ("UV", figures::entries(&fragment.uv.to_array())),
            (
                "Vertex colour",
                figures::entries(&[red, green, blue, alpha]),
            ),
            ("Mip level", mip_level(fragment)),
        ] {
            widgets::note(ui, name);
            ui.monospace(value);
            ui.end_row();
        }
        for (name, vector) in [("Position", fragment.position), ("Normal", fragment.normal)] {
            widgets::note(ui, name);
            ui.label(coordinates(ui, &vector.to_array(), figures::entry));
            ui.end_row();
        }
    });
}
