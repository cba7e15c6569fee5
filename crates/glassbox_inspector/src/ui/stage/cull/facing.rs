//! Which way the selected triangle faces, on the screen and in the world.

use crate::ui::{
    Inspected, figures::brief, matrix, selected_vertex::CORNERS, sketch::Sketch, theme, widgets,
};
use bevy::math::{Vec2, Vec4Swizzles};
use bevy_egui::egui::{Stroke, Ui};
use glassbox_probe::{Fate, OutsideLook, TracedTriangle};

pub fn signed_area(inspected: &Inspected) -> String {
    // The area is the live camera's, so its sign may disagree with a frozen one's verdict.
    let frozen = inspected.settings.cull.frozen.get().is_some();
    let judge = if frozen { "; frozen" } else { "" };
    let value = match inspected.triangle().map(|it| (it.signed_area, side(it))) {
        None => "> 0 if anticlockwise".to_owned(),
        Some((None, side)) => format!("is off the screen: {side}"),
        Some((Some(0.0), _)) => "= 0: edge on".to_owned(),
        Some((Some(area), side)) => {
            let sign = if area > 0.0 { "+" } else { "" };
            format!("= {sign}{} px²{judge}: {side}", brief(area))
        }
    };
    format!("area = ½ (b - a) × (c - a)\n{value}")
}

fn side(triangle: &TracedTriangle) -> &'static str {
    if triangle.is_front { "front" } else { "back" }
}

pub fn show(ui: &mut Ui, inspected: &Inspected) {
    let Some(triangle) = inspected.triangle() else {
        return widgets::note(ui, inspected.why_untraced());
    };
    sketch(ui, triangle, inspected.readings.size.as_vec2());
    let runs = match triangle.signed_area {
        Some(area) if area > 0.0 => "It runs anticlockwise. ",
        Some(area) if area < 0.0 => "It runs clockwise. ",
        _ => "",
    };
    ui.label(format!("{runs}{}", fate(triangle.fate)));
    if inspected.selected.as_ref().is_some_and(|it| it.mirrored) {
        widgets::note(
            ui,
            "Its steps mirror it, so front and back are swapped to make up for that.",
        );
    }
    if inspected.settings.cull.frozen.get().is_some() {
        widgets::note(ui, "Front and back are as the frozen camera sees them.");
    }

    let [a, b, c] = triangle.corners.map(|corner| corner.world);
    let cross = (b - a).cross(c - a);
    let vectors = [b - a, c - a, cross, cross.normalize_or_zero()].map(|it| it.to_array());
    let headings = ["(b-a)", "× (c-a)", "= n", "n/|n|"];
    let columns: Vec<_> = headings
        .into_iter()
        .zip(vectors.iter().map(|it| &it[..]))
        .collect();
    matrix::show(ui, "", None, &columns).on_hover_text(
        "The face normal, in the world: the cross product of two edges. It points to the side from \
         which the corners run anticlockwise, and its length is twice the triangle's area.",
    );
}

fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::NotSubmitted => "It comes after the first triangles, and is not submitted.",
        Fate::Outside => "It is dropped: outside the view.",
        Fate::BackFacing => "It is dropped: it faces the culled way.",
        Fate::TooSmall => "It is dropped: it covers no sample.",
        Fate::Rasterized => "It is rasterized.",
    }
}

/// As it lies on the screen, if all of it is in front of the eye.
fn sketch(ui: &mut Ui, triangle: &TracedTriangle, viewport: Vec2) {
    let clip = triangle.corners.map(|corner| corner.clip);
    if clip.iter().any(|corner| corner.w <= 0.0) {
        return;
    }
    let corners = clip.map(|corner| corner.xy() / corner.w * viewport);
    let Some(sketch) = Sketch::around(ui, &corners) else {
        return;
    };
    let (color, _) = OutsideLook::Facing.legend()[usize::from(!triangle.is_front)];
    let (color, middle) = (widgets::color32(color), corners.iter().sum::<Vec2>() / 3.0);
    sketch.fill(&corners, color.gamma_multiply(0.3));
    sketch.outline(&corners, Stroke::new(1.5, color));
    for (index, name) in CORNERS.into_iter().enumerate() {
        let next = corners[(index + 1) % 3];
        sketch.direction(corners[index], next, Stroke::new(1.5, theme::STRONG));
        sketch.corner(corners[index], middle, name, theme::NOTICE);
    }
}
