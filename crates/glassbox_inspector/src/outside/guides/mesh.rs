//! What is shown of the selected mesh: its normals, an n-gon's outline, and where it was lost.

use super::{
    super::{OutsideInput, morph::Morph},
    labels::Rank,
    pen::Pen,
};
use crate::ui::theme;
use bevy::math::{DMat3, DVec3};
use bevy_egui::egui::Stroke;

/// Of the mesh's radius.
const WHISKER_LENGTH: f64 = 0.12;

/// `placed` runs from 0 in model space to 1 in the world.
pub fn paint(pen: &mut Pen, morph: &Morph, placed: f64, input: &OutsideInput) {
    let Some(mesh) = input.selected else {
        return;
    };
    let length = WHISKER_LENGTH * f64::from(mesh.bounds.radius);
    let in_world = |local: DVec3| morph.world_from_local * local.extend(1.0);
    // The model matrix takes this to the inverse transpose: square to the surface in the world.
    let linear = DMat3::from_mat4(morph.world_from_local);
    let correction = (linear.transpose() * linear).inverse();

    for &(position, normal) in input.normals {
        let (position, normal) = (position.as_dvec3(), normal.as_dvec3());
        let direction = normal.lerp((correction * normal).normalize_or_zero(), placed);
        let whisker = direction.normalize_or_zero() * length;
        let (root, tip) = (in_world(position), in_world(position + whisker));
        // Guides have no depth test, so those on the far side are told apart by being faint.
        let away = pen.distance(tip) > pen.distance(root);
        let color = theme::ACCENT.gamma_multiply(if away { 0.2 } else { 0.9 });
        pen.line(root, tip, Stroke::new(1.0, color));
    }

    let outline = input
        .outline
        .iter()
        .map(|corner| in_world(corner.as_dvec3()));
    pen.outline(
        &outline.collect::<Vec<_>>(),
        Stroke::new(2.0, theme::STRONG),
    );
}

/// The picture may not hold it either, if it is hidden or tiny.
pub fn mark_if_lost(pen: &mut Pen, morph: &Morph, input: &OutsideInput) {
    if let (Some(cause), Some(mesh)) = (input.lost_to, input.selected) {
        let place = morph.world_from_local * mesh.bounds.centre.as_dvec3().extend(1.0);
        pen.dot(place, 4.0, theme::ERROR);
        pen.label(place, cause.to_string(), theme::ERROR, Rank::Selection);
    }
}
