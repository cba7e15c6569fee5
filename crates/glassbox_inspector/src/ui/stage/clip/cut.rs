//! What clipping leaves of the selected triangle.

use crate::ui::{
    Inspected,
    selected_vertex::{CORNERS, cutting_planes},
    sketch::{Sketch, flattener},
    table::{self, Table},
    theme, widgets,
};
use bevy::math::{Mat4, Vec2, Vec3};
use bevy_egui::egui::{Stroke, Ui};
use glassbox_probe::{PolygonCorner, TracedTriangle};
use glassbox_spaces::Chain;

pub fn show(ui: &mut Ui, inspected: &Inspected) {
    let Some((triangle, chain)) = inspected.triangle().zip(inspected.chain) else {
        return widgets::note(ui, inspected.why_untraced());
    };
    sketch(ui, triangle);
    ui.label(summary(triangle));
    if triangle.polygon.is_empty() {
        return;
    }
    // Through a chain whose projection is the identity, only the convention acts.
    let settings = &inspected.settings;
    let identity = Chain {
        clip_from_view: Mat4::IDENTITY,
        ..chain
    };
    let rewrite = identity
        .in_convention(settings.convention, settings.window_y)
        .clip_from_view;
    Table { columns: 4 }.show(ui, |ui, table| {
        table.plain_row(ui, "Clip", &table::axes(4));
        for corner in &triangle.polygon {
            let cells = table::coordinates((rewrite * corner.clip).as_ref());
            table.plain_row(ui, name(triangle, corner), &cells);
        }
    });
}

/// The plane that made it, or which of the triangle's own corners it is.
fn name(triangle: &TracedTriangle, corner: &PolygonCorner) -> &'static str {
    if let Some(plane) = corner.cut_by {
        return plane.name();
    }
    let distances = triangle.corners.map(|own| own.clip.distance(corner.clip));
    CORNERS[Vec3::from(distances).min_position()]
}

fn summary(triangle: &TracedTriangle) -> String {
    let planes: Vec<_> = cutting_planes(triangle).map(|plane| plane.name()).collect();
    let corners = triangle.polygon.len();
    let new = triangle
        .polygon
        .iter()
        .filter(|it| it.cut_by.is_some())
        .count();
    match (corners, new) {
        (0, _) => "Nothing of it is inside.".to_owned(),
        (_, 0) => "It is wholly inside, so nothing is cut.".to_owned(),
        _ => format!(
            "Cut by {}: {corners} corners, {new} of them new.",
            planes.join(", ")
        ),
    }
}

/// In the triangle's own plane, which shows even what lies behind the eye.
fn sketch(ui: &mut Ui, triangle: &TracedTriangle) {
    let [a, b, c] = triangle.corners.map(|corner| corner.world);
    let flatten = flattener((b - a).cross(c - a));
    let whole = [a, b, c].map(&flatten);
    let Some(sketch) = Sketch::around(ui, &whole) else {
        return;
    };
    let middle = whole.iter().sum::<Vec2>() / 3.0;
    let kept: Vec<_> = triangle
        .polygon
        .iter()
        .map(|it| flatten(it.world))
        .collect();
    sketch.outline(&whole, Stroke::new(1.0, theme::NOTICE));
    sketch.fill(&kept, theme::CUT.gamma_multiply(0.3));
    sketch.outline(&kept, Stroke::new(1.5, theme::CUT));
    for (corner, name) in whole.into_iter().zip(CORNERS) {
        sketch.corner(corner, middle, name, theme::NOTICE);
    }
    for (corner, at) in triangle.polygon.iter().zip(kept) {
        if let Some(plane) = corner.cut_by {
            sketch.corner(at, middle, plane.name(), theme::CUT);
        }
    }
}
