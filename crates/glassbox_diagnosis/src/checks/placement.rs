//! Whether a mesh's transform puts it anywhere sensible.

use super::Case;
use crate::{Cause, Finding, words::number};
use bevy::{camera::primitives::Aabb, prelude::*};

/// Nearer the origin than this, a float's step is never what is wrong.
const FAR_OUT: f32 = 1e4;

/// A rotation nearer than this to unit length only stretches a mesh a little, and models have such.
const ROTATION_SLACK: f32 = 0.1;

/// Gives whether it is placed well enough for its geometry to mean something.
pub(super) fn check(case: &mut Case) -> bool {
    let matrix = case.transform().affine();
    let is_flat = matrix.matrix3.as_dmat3().determinant() == 0.0;
    let far_out = far_from_origin(case);
    let gap = broken_hierarchy(case);
    let is_placed = matrix.is_finite() && !is_flat && far_out.is_none() && gap.is_none();
    case.report(
        [gap, bad_transform(case, is_flat), far_out]
            .into_iter()
            .flatten(),
    );
    is_placed && case.view.draws
}

fn broken_hierarchy(case: &Case) -> Option<Finding> {
    let gap = case
        .lineage()
        .find(|it| !it.contains::<Transform>() || !it.contains::<GlobalTransform>())?;
    let [x, y, z] = case.transform().translation().to_array().map(number);
    Some(Finding::problem(
        Cause::BrokenHierarchy,
        format!(
            "{} has no `Transform`, so Bevy places nothing below that, and the mesh stays at \
             ({x}, {y}, {z}).",
            case.relative(gap.id())
        ),
        "Insert `Transform::default()` and `Visibility::default()` on that entity.",
    ))
}

fn bad_transform(case: &Case, is_flat: bool) -> Option<Finding> {
    const NOT_FINITE: &str =
        "Look for a division by zero, or a zero vector that was normalized, where it is set.";
    const NO_SIZE: &str = "Keep every part of `Transform::scale` away from 0.";
    let own = case.lineage().find_map(|entity| {
        let Transform {
            translation,
            rotation,
            scale,
        } = *entity.get()?;
        let (fault, fix) = if !translation.is_finite() {
            (format!("the translation {translation}"), NOT_FINITE)
        } else if !rotation.is_finite() {
            (format!("the rotation {rotation}"), NOT_FINITE)
        } else if !scale.is_finite() {
            (format!("the scale {scale}"), NOT_FINITE)
        } else if scale.cmpeq(Vec3::ZERO).any() {
            (
                format!("the scale {scale}, which flattens the mesh"),
                NO_SIZE,
            )
        } else if (rotation.length() - 1.0).abs() > ROTATION_SLACK {
            (
                format!(
                    "a rotation of length {}, not 1, which distorts the mesh",
                    number(rotation.length())
                ),
                "Normalize the quaternion, or make it with `Quat::from_axis_angle` and an axis of \
                 unit length.",
            )
        } else {
            return None;
        };
        Some((format!("{} has {fault}.", case.relative(entity.id())), fix))
    });
    let (detail, fix) = own.or_else(|| match case.transform().affine().is_finite() {
        false => Some(("its `GlobalTransform` is not finite.".into(), NOT_FINITE)),
        true => is_flat.then(|| ("its `GlobalTransform` flattens it.".into(), NO_SIZE)),
    })?;
    Some(Finding::problem(Cause::BadTransform, detail, fix))
}

fn far_from_origin(case: &Case) -> Option<Finding> {
    let (transform, view) = (case.transform(), case.view);
    let bounds = case.entity.get::<Aabb>().copied().unwrap_or_default();
    let center = transform.transform_point(bounds.center.into());
    let magnitude = center.abs().max(view.eye.abs()).max_element();
    if !view.draws || !center.is_finite() || magnitude < FAR_OUT {
        return None;
    }
    let step = magnitude.next_up() - magnitude;
    let distance = center
        .distance(view.eye)
        .max(transform.radius_vec3a(bounds.half_extents));
    let pixels = step * view.pixels_per_unit(distance.max(step));
    // To an orthographic camera all is equally near, so ask whether it is anywhere about.
    let is_about = distance < 0.1 * magnitude;
    (pixels >= 0.5 && is_about).then(|| {
        Finding::problem(
            Cause::FarFromOrigin,
            format!(
                "it is {} from the origin, where floats are {} apart. That is {} pixels here, so \
                 its vertices jitter or collapse.",
                number(magnitude),
                number(step),
                number(pixels),
            ),
            "Move the scene so that the camera is near the origin.",
        )
    })
}
