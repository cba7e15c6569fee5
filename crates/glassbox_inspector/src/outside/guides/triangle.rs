//! The selected triangle, and what each stage does with it.

use super::{
    super::{OutsideInput, morph::Morph, progress::Progress},
    camera,
    homogeneous::crossing,
    labels::{FONT, Rank},
    pen::Pen,
};
use crate::{
    Stage,
    ui::{
        figures,
        selected_vertex::{CORNERS, coordinates, cutting_planes},
        theme::{self, CUT},
    },
};
use bevy::math::{DVec4, Rect, Vec4Swizzles};
use bevy_egui::egui::{Stroke, TextFormat, text::LayoutJob};
use glassbox_probe::{ClipPlane, TracedTriangle};
use glassbox_spaces::Space;

/// From model space, since the report's world positions are a frame or two behind the picture.
fn corners(morph: &Morph, triangle: &TracedTriangle) -> [DVec4; 3] {
    triangle
        .corners
        .map(|corner| morph.world_from_local * corner.local.as_dvec3().extend(1.0))
}

pub fn selected(
    pen: &mut Pen,
    morph: &Morph,
    space: Space,
    triangle: &TracedTriangle,
    input: &OutsideInput,
) {
    let corners = corners(morph, triangle);
    pen.fill(&corners, theme::NOTICE.gamma_multiply(0.2));
    pen.outline(&corners, Stroke::new(1.5, theme::NOTICE));

    let Some(corner) = triangle.corners.get(input.corner) else {
        return;
    };
    let chain = input.chain.in_convention(input.convention, input.window_y);
    let mut text = LayoutJob::default();
    let mut values = figures::denoised(&coordinates(&chain.trace(corner.local), space));
    // w says nothing before the projection, nor depth once the picture is flat.
    values.truncate(match space {
        Space::Clip => 4,
        Space::Window => 2,
        _ => 3,
    });
    for (index, (value, (_, color))) in values.iter().zip(theme::AXES).enumerate() {
        let gap = if index == 0 { 0.0 } else { 7.0 };
        text.append(
            &figures::brief(*value),
            gap,
            TextFormat::simple(FONT, color),
        );
    }
    pen.dot(corners[input.corner], 4.0, theme::NOTICE);
    // These two stages have labels of their own around the triangle.
    if !values.is_empty() && !matches!(input.stage, Stage::Clip | Stage::Cull) {
        pen.rich_label(corners[input.corner], text, Rank::Selection);
    }
}

/// From each corner to the eye, with the triangle's image where they cross the canvas.
pub fn rays(
    pen: &mut Pen,
    morph: &Morph,
    progress: Progress,
    triangle: &TracedTriangle,
    selected: usize,
) {
    let depth_left = progress.depth_left();
    let clip_from_world = morph.clip_from_view * morph.view_from_world;
    // The one point with x = y = w = 0 in clip space; a direction, if orthographic.
    let eye = clip_from_world.inverse().z_axis;
    let near_plane = clip_from_world.row(3) - clip_from_world.row(2);

    let mut image = Vec::new();
    for (index, corner) in corners(morph, triangle).into_iter().enumerate() {
        let strength = if index == selected { 0.9 } else { 0.45 };
        let color = theme::NOTICE.gamma_multiply(strength * depth_left);
        if near_plane.dot(corner) < 0.0 {
            // Short of the canvas or behind the eye: its ray crosses nothing.
            if morph.is_perspective() && progress < Space::Ndc.into() {
                pen.line(corner, eye, Stroke::new(1.0, color.gamma_multiply(0.5)));
            }
            continue;
        }
        let on_canvas = crossing(near_plane, corner, eye);
        pen.line(corner, on_canvas, Stroke::new(1.0, color));
        if progress <= Space::Ndc.into() {
            let beyond = color.gamma_multiply(1.0 - 0.7 * camera::boxed(morph, progress));
            pen.line(on_canvas, eye, Stroke::new(1.0, beyond));
        }
        pen.dot(on_canvas, 2.5, theme::NOTICE);
        image.push(on_canvas);
    }
    if image.len() == 3 {
        pen.outline(
            &image,
            Stroke::new(1.0, theme::NOTICE.gamma_multiply(depth_left)),
        );
    }
}

/// What clipping leaves of the triangle, and the planes that cut it.
pub fn cut(
    pen: &mut Pen,
    morph: &Morph,
    progress: Progress,
    triangle: &TracedTriangle,
    sides: Rect,
) {
    let volume = morph.volume(sides);
    let depth = if camera::boxed(morph, progress) > 0.5 {
        f64::INFINITY
    } else {
        morph.reach
    };
    let (near, far) = (volume.near_face(), volume.slice(depth));
    let side = |a: usize, b: usize| [near[a], near[b], far[b], far[a]];
    let depth_left = progress.depth_left();

    let planes: Vec<_> = cutting_planes(triangle).collect();
    for plane in &planes {
        let face = match plane {
            ClipPlane::Near => near,
            ClipPlane::Far => volume.far_face(),
            ClipPlane::Bottom => side(0, 1),
            ClipPlane::Right => side(1, 2),
            ClipPlane::Top => side(2, 3),
            ClipPlane::Left => side(3, 0),
        };
        pen.fill(&face, CUT.gamma_multiply(0.14 * depth_left));
    }
    if planes.is_empty() {
        return;
    }

    let polygon = triangle
        .polygon
        .iter()
        .map(|corner| corner.world.as_dvec3().extend(1.0));
    let polygon: Vec<_> = polygon.collect();
    pen.fill(&polygon, CUT.gamma_multiply(0.3));
    pen.outline(&polygon, Stroke::new(2.0, CUT));
    for (corner, &at) in triangle.polygon.iter().zip(&polygon) {
        if let Some(plane) = corner.cut_by {
            pen.dot(at, 3.5, CUT);
            pen.label(at, plane.name(), CUT, Rank::Detail);
        }
    }
}

/// The two edges from the first corner, and the face normal that they make.
pub fn cross_product(
    pen: &mut Pen,
    morph: &Morph,
    progress: Progress,
    triangle: &TracedTriangle,
    focus_radius: f32,
) {
    let [first, second, third] = corners(morph, triangle);
    let normal = (second - first).xyz().cross((third - first).xyz());
    let Some(direction) = normal.try_normalize() else {
        return;
    };
    for end in [second, third] {
        pen.arrow(first, end, Stroke::new(2.5, theme::STRONG));
    }
    for (corner, name) in [first, second, third].into_iter().zip(CORNERS) {
        pen.label(corner, name, theme::STRONG, Rank::Detail);
    }
    // Its true length is an area, which may be too small or too large to see.
    let radius = f64::from(focus_radius);
    let length = normal.length().sqrt().min(0.6 * radius);
    let least = 0.3 * radius * progress.towards(Space::World);
    let middle = (first + second + third) / 3.0;
    let tip = middle + (direction * length.max(least)).extend(0.0);
    let facing = if triangle.is_front { "front" } else { "back" };
    pen.arrow(middle, tip, Stroke::new(2.0, theme::ACCENT));
    pen.label(tip, format!("n: {facing}"), theme::ACCENT, Rank::Axis);
}
