//! Where a mesh that made no fragment lies against the frustum.

use super::Case;
use crate::{
    Cause, Finding,
    words::{number, would_cover},
};
use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    mesh::{morph::MeshMorphWeights, skinning::SkinnedMesh},
    prelude::*,
};
use glassbox_probe::{Drawer, Extent, MeshTally};

const TURN: &str = "Move it, or turn the camera to it with `Transform::looking_at`.";

pub(super) fn has_fragments(tally: &MeshTally) -> bool {
    tally.shown | tally.unwritten | tally.hidden | tally.contested | tally.painted_over != 0
}

pub(super) fn check(case: &mut Case) {
    let Some(tally) = case.tally else {
        // Its bounds stand in for a mesh that the frame did not list.
        case.report(extent_of_bounds(case).and_then(|extent| out_of_view(case, extent)));
        return;
    };
    if has_fragments(&tally) {
        case.report(stale_bounds(case, tally));
    } else if let Some(finding) = cut_off(case, tally).or_else(|| out_of_view(case, tally.extent)) {
        case.report([finding]);
    } else if tally.culled + tally.kept == 0 {
        case.report([around_the_view()]);
    }
}

pub(super) fn around_the_view() -> Finding {
    Finding::state(
        Cause::OffScreen,
        "it reaches around the picture, but no triangle is in it.",
        TURN,
    )
}

/// Of a point in view space from the view axis: to the right, and up.
fn angles(point: Vec3) -> Vec2 {
    vec2(point.x.atan2(-point.z), point.y.atan2(-point.z))
}

fn extent_of_bounds(case: &Case) -> Option<Extent> {
    let bounds = case.entity.get::<Aabb>()?;
    let view_from_local = case.view.view_from_world * case.transform().to_matrix();
    let corners = (0..8).map(|corner: u8| {
        let is_high = BVec3A::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        view_from_local.transform_point3(Vec3A::select(is_high, bounds.max(), bounds.min()).into())
    });
    let none = Extent {
        min: Vec3::MAX,
        max: Vec3::MIN,
        angles: Rect::EMPTY,
    };
    Some(corners.fold(none, |extent, corner| Extent {
        min: extent.min.min(corner),
        max: extent.max.max(corner),
        angles: extent.angles.union_point(angles(corner)),
    }))
}

fn out_of_view(case: &Case, extent: Extent) -> Option<Finding> {
    let view = case.view;
    let is_custom = case.material.is_none()
        && case.drawer == Some(Drawer::Culled)
        && !case.has(Cause::NoMaterial);
    let fix = match is_custom {
        true => {
            "Move it, or turn the camera to it. If its vertex shader moves it into view, insert \
             `NoFrustumCulling`."
        }
        false => TURN,
    };
    if extent.min.z >= 0.0 && -extent.min.z < view.distance_at(1.0) {
        let detail = format!(
            "its nearest point is {} behind the camera, which looks along its own -z.",
            number(extent.min.z)
        );
        return Some(Finding::state(Cause::BehindCamera, detail, fix));
    }
    let [low, high] =
        [-1.0, 1.0].map(|side| view.view_from_clip.project_point3(vec3(side, side, 1.0)));
    let (picture, mesh, unit) = if view.is_orthographic() {
        (
            Rect::from_corners(low.xy(), high.xy()),
            Rect::from_corners(extent.min.xy(), extent.max.xy()),
            " units",
        )
    } else {
        let in_degrees =
            |it: Rect| Rect::from_corners(it.min.map(f32::to_degrees), it.max.map(f32::to_degrees));
        (
            in_degrees(Rect::from_corners(angles(low), angles(high))),
            in_degrees(extent.angles),
            " degrees",
        )
    };
    let (before, after) = (picture.min - mesh.max, mesh.min - picture.max);
    let ways = [
        (before.x, "to the left of"),
        (after.x, "to the right of"),
        (before.y, "below"),
        (after.y, "above"),
    ];
    let ways = ways.iter().filter(|(by, _)| *by > 0.0);
    let ways = Vec::from_iter(ways.map(|&(by, way)| format!("{}{unit} {way}", number(by))));
    (!ways.is_empty()).then(|| {
        Finding::state(
            Cause::OffScreen,
            format!("it is {} the picture.", ways.join(" and ")),
            fix,
        )
    })
}

fn cut_off(case: &Case, tally: MeshTally) -> Option<Finding> {
    let is_all_cut = tally.culled + tally.kept == 0;
    if tally.too_near + tally.too_far == 0 || !(is_all_cut || tally.if_unclipped > 0) {
        return None;
    }
    let view = case.view;
    let distance = number((-tally.extent.max.z).max(0.0));
    let is_missed = tally.if_unclipped > 0;
    Some(if tally.too_near >= tally.too_far {
        Finding::problem(
            Cause::TooNear,
            format!(
                "it is {distance} from the camera, and the near plane is at {}.{}",
                number(view.distance_at(1.0)),
                would_cover("Without that plane", tally.if_unclipped)
            ),
            "Move it away from the camera, or lower the projection's `near`.",
        )
        .problem_if(is_missed)
    } else {
        // A perspective camera has a far plane only if it was given one on purpose.
        Finding::problem(
            Cause::TooFar,
            format!(
                "it is {distance} from the camera, and the far plane is at {}.{}",
                number(view.distance_at(0.0)),
                would_cover("Without that plane", tally.if_unclipped)
            ),
            "Move it nearer, or raise the projection's `far`.",
        )
        .problem_if(is_missed && view.is_orthographic())
    })
}

fn stale_bounds(case: &Case, tally: MeshTally) -> Option<Finding> {
    let is_left_out = tally.is_out_of_range || case.has(Cause::Hidden) || case.has(Cause::Layers);
    if case.drawer != Some(Drawer::Culled)
        || is_left_out
        || tally.unwritten == 0
        || case.entity.get() == Some(&InheritedVisibility::HIDDEN)
    {
        return None;
    }
    let entity = case.entity;
    let (reason, fix) = if entity.contains::<NoAutoAabb>() {
        (
            "it has `NoAutoAabb`",
            "Remove `NoAutoAabb`, or insert a new `Aabb` whenever the vertices move.",
        )
    } else if entity.contains::<SkinnedMesh>() {
        (
            "they are those of its bind pose",
            "Call `Mesh::generate_skinned_mesh_bounds` and insert `DynamicSkinnedMeshBounds`, or \
             insert `NoFrustumCulling`.",
        )
    } else if entity.contains::<MeshMorphWeights>() {
        (
            "they know nothing of its morph targets",
            "Insert `NoFrustumCulling`, or `NoAutoAabb` with an `Aabb` that holds every pose.",
        )
    } else {
        (
            "they do not hold its vertices",
            "Remove its `Aabb` for Bevy to compute another, or insert `NoFrustumCulling`.",
        )
    };
    let detail = format!(
        "Bevy culls it because its bounds are out of view, but {reason}.{}",
        case.would_cover("Unculled")
    );
    Some(Finding::problem(Cause::StaleBounds, detail, fix))
}
