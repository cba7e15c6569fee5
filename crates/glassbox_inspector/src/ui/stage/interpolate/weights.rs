//! The selected fragment's weights, and what they mix.

use crate::ui::{
    Inspected,
    figures::entry,
    history::{values, words},
    hues,
    selected_vertex::CORNERS,
    sketch::Sketch,
    table::{self, Table},
    theme, widgets,
};
use bevy::{
    color::ColorToComponents,
    math::{Vec2, Vec3},
};
use bevy_egui::egui::{Color32, Stroke, Ui};
use glassbox_probe::Fragment;
use glassbox_render::Interpolation;

const CORRECT: Color32 = theme::ACCENT;
const AFFINE: Color32 = hues::BRIGHT_ORANGE;

/// Always two lines. The second is for the corner that weighs most.
pub fn formula(mode: Interpolation, fragment: Option<&Fragment>) -> String {
    let rule = match mode {
        Interpolation::Perspective => "weight = (s / w) / Σ(s / w)",
        Interpolation::Affine => "weight = s",
        Interpolation::Flat => "weights = (1, 0, 0)",
    };
    let Some(fragment) = fragment else {
        return format!("{rule}\nvalue = Σ weight · corner");
    };
    let corner = fragment.barycentric.max_position();
    let name = CORNERS[corner];
    let [share, w, weight] =
        [fragment.affine, fragment.corner_w, fragment.barycentric].map(|it| entry(it[corner]));
    match mode {
        Interpolation::Perspective => {
            let sum = entry((fragment.affine / fragment.corner_w).element_sum());
            format!("{rule}\n{name}: ({share} / {w}) / {sum} = {weight}")
        }
        Interpolation::Affine => format!("{rule}\n{name}: {share}, where {weight} is right"),
        Interpolation::Flat => {
            let weight = entry(fragment.barycentric.x);
            format!("{rule}\na: 1, where {weight} is right")
        }
    }
}

pub fn table(ui: &mut Ui, inspected: &Inspected, fragment: &Fragment) {
    ui.label(words::triangle_name(inspected, fragment.id));
    let cells = |values: &[f32], color| -> Vec<_> {
        values.iter().map(|value| (entry(*value), color)).collect()
    };
    Table { columns: 3 }.show(ui, |ui, table| {
        table.plain_row(ui, "Corner", &CORNERS.map(|it| (it.into(), theme::MUTED)));
        for (name, values, color, tooltip) in [
            (
                "s",
                fragment.affine,
                AFFINE,
                "Each corner's share on the screen: the opposite edge's value over the sum of \
                 all three. Affine interpolation stops here.",
            ),
            (
                "w",
                fragment.corner_w,
                theme::TEXT,
                "Each corner's w in clip space: under perspective, its distance.",
            ),
            (
                "Weight",
                fragment.barycentric,
                CORRECT,
                "The barycentric weights on the triangle in space.",
            ),
        ] {
            let row = table.plain_row(ui, name, &cells(&values.to_array(), color));
            row.on_hover_text(tooltip);
        }
        ui.add_space(6.0);
        let (normal, color) = (fragment.normal.to_array(), fragment.color.to_f32_array());
        table.plain_row(ui, "Mixed", &table::axes(3));
        table.plain_row(ui, "Normal", &table::coordinates(&normal));
        table.plain_row(ui, "UV", &cells(&fragment.uv.to_array(), theme::TEXT));
        table.plain_row(ui, "Colour", &cells(&color[..3], theme::TEXT));
    });
    widgets::reading(ui, "Mip level", values::mip_level(fragment));
    let error = (fragment.affine - fragment.barycentric).abs().max_element();
    widgets::reading(ui, "Affine error", format!("{:.1}%", 100.0 * error));
}

/// Both sets of weights as points of an equilateral triangle.
pub fn sketch(ui: &mut Ui, fragment: &Fragment) {
    let corners = [210.0_f32, 330.0, 90.0].map(|degrees| Vec2::from_angle(degrees.to_radians()));
    let Some(sketch) = Sketch::around(ui, &corners) else {
        return;
    };
    sketch.outline(&corners, Stroke::new(1.0, theme::MUTED));
    for (corner, name) in corners.into_iter().zip(CORNERS) {
        sketch.corner(corner, Vec2::ZERO, name, theme::TEXT);
    }
    let point = |weights: Vec3| (0..3).map(|at| weights[at] * corners[at]).sum::<Vec2>();
    // The larger first, so that both show where they agree.
    for (weights, radius, color) in [
        (fragment.affine, 5.0, AFFINE),
        (fragment.barycentric, 3.0, CORRECT),
    ] {
        if weights.is_finite() {
            sketch.dot(point(weights), radius, color);
        }
    }
    let entries = [
        (AFFINE, "on the screen (s)"),
        (CORRECT, "in space (weight)"),
    ];
    widgets::legend(
        ui,
        &entries.map(|(color, name)| (widgets::srgba(color), name)),
    );
}
