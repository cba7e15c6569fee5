//! n, l and the angle between them: from the side, and over the camera's picture.

use super::lit;
use crate::ui::{
    Inspected, hues, pictures,
    table::{self, Table},
    tag, theme, widgets,
};
use bevy::math::{Vec3, Vec4Swizzles};
use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2,
};
use glassbox_probe::Terms;
use glassbox_render::Shading;
use std::f32::consts::FRAC_PI_2;

const NORMAL: Color32 = hues::SKY;
const LIGHT: Color32 = hues::YELLOW;
const ARC_STEPS: u8 = 16;
/// In the side view, in points.
const UNIT: f32 = 62.0;
/// Over the picture, as a share of its height.
const LENGTH: f32 = 0.22;

/// In radians. `None` with no light, or no normal.
fn between(terms: &Terms) -> Option<f32> {
    let (n, l) = (terms.normal, terms.to_light);
    let known = n.length() > 0.5 && l.length() > 0.5;
    known.then(|| n.cross(l).length().atan2(n.dot(l)))
}

/// The plane of n and l, in which the angle has its true size.
pub fn show(ui: &mut Ui, terms: &Terms) {
    let Some(angle) = between(terms) else {
        return widgets::note(ui, "No light reaches this point, or it has no normal.");
    };
    let (sin, cos) = angle.sin_cos();
    let below = if angle > FRAC_PI_2 { UNIT } else { 0.0 };
    let size = vec2(ui.available_width(), UNIT + below + 42.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter_at(rect);
    let foot = rect.min + vec2(30.0, UNIT + 24.0);
    let ground = Rect::from_min_max(pos2(rect.left(), foot.y), rect.max);
    painter.rect_filled(rect, theme::RADIUS, theme::BACKDROP);
    painter.rect_filled(ground, theme::RADIUS, theme::RAISED);
    painter.hline(rect.x_range(), foot.y, (1.0, theme::MUTED));

    // n·l is the length of l's shadow on n.
    let (tip, shadow) = (vec2(sin, -cos) * UNIT, vec2(0.0, -cos) * UNIT);
    let dashes = [foot + tip, foot + shadow];
    painter.extend(Shape::dashed_line(&dashes, (1.0, theme::MUTED), 3.0, 3.0));
    let thick = Stroke::new(9.0, LIGHT.gamma_multiply(0.35));
    painter.line_segment([foot, foot + shadow], thick);
    let place = |at: Vec3| Some(foot + vec2(at.x, -at.y) * UNIT);
    paint(&painter, place, Vec3::Y, Vec3::new(sin, cos, 0.0));

    let text = format!("n·l = cos {:.0}°\n    = {cos:.3}", angle.to_degrees());
    let (at, font) = (
        rect.right_top() + vec2(-10.0, 24.0),
        FontId::monospace(12.5),
    );
    painter.text(at, Align2::RIGHT_TOP, text, font, theme::STRONG);
    let (at, font) = (
        ground.right_top() + vec2(-10.0, 2.0),
        FontId::proportional(12.0),
    );
    painter.text(at, Align2::RIGHT_TOP, "the surface", font, theme::MUTED);

    Table { columns: 3 }.show(ui, |ui, table| {
        table.plain_row(ui, "World", &table::axes(3));
        for (name, vector) in [("n", terms.normal), ("l", terms.to_light)] {
            table.plain_row(ui, name, &table::coordinates(vector.as_ref()));
        }
    });
}

/// Stands n and l on the selected pixel. `picture` is where the whole viewport shows.
pub fn paint_on_picture(painter: &Painter, inspected: &Inspected, picture: Rect) {
    let (Some((fragment, terms)), Some(chain)) = (lit(inspected), inspected.chain) else {
        return;
    };
    let Some(angle) = between(&terms) else {
        return;
    };
    if inspected.settings.shading.get() == Shading::Unlit {
        return;
    }
    let clip_from_world = chain.clip_from_view * chain.view_from_world;
    let foot = clip_from_world * fragment.position.extend(1.0);
    let length = 2.0 * LENGTH * foot.w / clip_from_world.row(1).xyz().length();
    let place = |direction: Vec3| {
        let clip = foot + clip_from_world * (length * direction).extend(0.0);
        pictures::project(picture, clip)
    };
    paint(painter, place, terms.normal, terms.to_light);
    if let Some(foot) = place(Vec3::ZERO) {
        // Under both arrows and their names.
        let tips = [terms.normal, terms.to_light].into_iter().filter_map(place);
        let lowest = tips.fold(foot.y, |lowest, tip| lowest.max(tip.y));
        let degrees = format!("{:.0}°", angle.to_degrees());
        let at = pos2(foot.x, lowest + 20.0);
        tag::paint(painter, at, Align2::CENTER_TOP, &degrees, theme::STRONG);
    }
}

/// `place` says where the end of a vector from the lit point shows.
fn paint(painter: &Painter, place: impl Fn(Vec3) -> Option<Pos2>, n: Vec3, l: Vec3) {
    let (Some(foot), Some(n_tip), Some(l_tip)) = (place(Vec3::ZERO), place(n), place(l)) else {
        return;
    };
    let arc = (0..=ARC_STEPS).map(|step| n.slerp(l, f32::from(step) / f32::from(ARC_STEPS)));
    let arc: Vec<_> = arc.filter_map(|it| place(0.4 * it)).collect();
    // Outlined in black first, to show on any picture.
    for (width, outline) in [(4.0, Some(Color32::BLACK)), (2.0, None)] {
        let stroke = |color| Stroke::new(width, outline.unwrap_or(color));
        for pair in arc.windows(2) {
            painter.line_segment([pair[0], pair[1]], stroke(Color32::WHITE));
        }
        for (tip, color) in [(n_tip, NORMAL), (l_tip, LIGHT)] {
            let back = 8.0 * (foot - tip).normalized();
            let barbs = [-0.45, 0.45].map(|side| tip + back + side * back.rot90());
            for end in [foot, barbs[0], barbs[1]] {
                painter.line_segment([end, tip], stroke(color));
            }
        }
    }
    for (tip, other, text, color) in [(n_tip, l_tip, "n", NORMAL), (l_tip, n_tip, "l", LIGHT)] {
        let away = (tip - foot).normalized() + (tip - other).normalized();
        let at = tip + 12.0 * away.normalized();
        tag::paint(painter, at, Align2::CENTER_CENTER, text, color);
    }
}
