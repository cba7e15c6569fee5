//! The axes of each space, and the coordinates of its corners, in display space.

use super::{
    super::{OutsideInput, morph::Morph},
    labels::Rank,
    pen::Pen,
};
use crate::ui::theme;
use bevy::math::{DMat4, DVec2, DVec3, dvec2, dvec3};
use bevy_egui::egui::Stroke;
use glassbox_spaces::{Convention, Space, WindowY};

pub fn paint(pen: &mut Pen, space: Space, morph: &Morph, input: &OutsideInput) {
    let origin = |world_from_space: DMat4| (morph.stop(space) * world_from_space).w_axis.truncate();
    match space {
        Space::Model if input.selected.is_some() => {
            tripod(pen, origin(morph.world_from_local), 1.75)
        }
        Space::Model | Space::World => tripod(pen, origin(DMat4::IDENTITY), 0.9),
        Space::View => tripod(pen, origin(morph.view_from_world.inverse()), 0.55),
        Space::Clip if morph.is_perspective() => pyramid(pen),
        Space::Clip | Space::Ndc => cube(pen, input.convention),
        Space::Screen => sheet(pen, DVec2::ONE, WindowY::Down, "(1, 1)".to_owned()),
        Space::Window => {
            let size = input.chain.target_size;
            sheet(
                pen,
                morph.half_window,
                input.window_y,
                format!("({}, {})", size.x, size.y),
            );
        }
    }
}

/// `index` counts x, y, z, w.
fn axis(pen: &mut Pen, index: usize, origin: DVec3, along: DVec3) {
    let (name, color) = theme::AXES[index];
    let tip = (origin + along).extend(1.0);
    pen.arrow(origin.extend(1.0), tip, Stroke::new(1.5, color));
    pen.label(tip, name, color, Rank::Axis);
}

fn corner(pen: &mut Pen, at: DVec3, coordinates: impl Into<String>) {
    pen.dot(at.extend(1.0), 2.5, theme::TEXT);
    pen.label(at.extend(1.0), coordinates, theme::TEXT, Rank::Detail);
}

fn tripod(pen: &mut Pen, origin: DVec3, length: f64) {
    // A scene may lie far from its origin, and which way the axes run is still worth seeing.
    let (origin, length) = if origin.length() > 2.5 {
        let stand_in = dvec3(-0.9, -1.2, -1.2);
        pen.label(
            stand_in.extend(1.0),
            "origin out of view",
            theme::MUTED,
            Rank::Scenery,
        );
        (stand_in, 0.5)
    } else {
        (origin, length)
    };
    for (index, direction) in DVec3::AXES.into_iter().enumerate() {
        axis(pen, index, origin, direction * length);
    }
}

fn pyramid(pen: &mut Pen) {
    axis(pen, 0, DVec3::Z, DVec3::X * 0.8);
    axis(pen, 1, DVec3::Z, DVec3::Y * 0.8);
    axis(pen, 3, DVec3::Z, DVec3::NEG_Z * 2.5);
    corner(pen, dvec3(-1.0, 1.0, -1.0), "(-w, w)");
    corner(pen, dvec3(-1.0, -1.0, -1.0), "(-w, -w)");
}

fn cube(pen: &mut Pen, convention: Convention) {
    let (near, far) = convention.depth_range();
    let shown = |z: f32| DVec3::Z * f64::from(1.0 - 2.0 * (z - near) / (far - near));
    let (origin, one) = (shown(0.0), shown(1.0));
    axis(pen, 0, origin, DVec3::X * 1.35);
    axis(pen, 1, origin, DVec3::Y * 1.35);
    axis(pen, 2, origin, one * 1.35 - origin);
    corner(pen, dvec3(1.0, -1.0, 1.0), format!("(1, -1, {near})"));
    corner(pen, dvec3(-1.0, 1.0, -1.0), format!("(-1, 1, {far})"));
}

/// A flat rectangle with its origin in a left corner.
fn sheet(pen: &mut Pen, half_size: DVec2, y: WindowY, far_corner: String) {
    let half = match y {
        WindowY::Up => half_size,
        WindowY::Down => half_size * dvec2(1.0, -1.0),
    };
    let corners = [-half, half.with_y(-half.y), half, half.with_x(-half.x)];
    pen.outline(
        &corners.map(|at| at.extend(0.0).extend(1.0)),
        Stroke::new(1.0, theme::MUTED),
    );
    let origin = -half.extend(0.0);
    axis(pen, 0, origin, DVec3::X * 2.2 * half.x);
    axis(pen, 1, origin, DVec3::Y * 2.2 * half.y);
    corner(pen, origin, "(0, 0)");
    corner(pen, -origin, far_corner);
}
