//! Where a mesh that made no fragment lies against the frustum and the pixel grid.

use super::Case;
use crate::{
    Cause, Finding,
    words::{count, number, would_cover},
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

fn around_the_view() -> Finding {
    Finding::state(
        Cause::OffScreen,
        "it reaches around the picture, but no triangle is in it.",
        TURN,
    )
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
    Some(corners.fold(none, |extent, corner| {
        Extent {
            min: extent.min.min(corner),
            max: extent.max.max(corner),
            angles: extent
                .angles
                .union_point(vec2(corner.x.atan2(-corner.z), corner.y.atan2(-corner.z))),
        }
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
        let angles = |it: Vec3| vec2(it.x.atan2(-it.z), it.y.atan2(-it.z));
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

/// For a mesh that is in view and faces the camera, yet covers no sample.
pub(super) fn check_size(case: &mut Case) {
    let Some(tally) = case.tally.filter(|tally| !has_fragments(tally)) else {
        return;
    };
    if case.verdict.unknown.is_some() {
        return;
    }
    if tally.no_area == tally.triangles {
        return case.report([Finding::problem(
            Cause::EdgeOn,
            format!(
                "none of its {} has any area: the corners of each lie in a line.",
                count(tally.triangles, "triangle")
            ),
            "Give each triangle three different corners. Look for repeated indices or positions.",
        )]);
    }
    let geometric = Cause::BehindCamera..=Cause::CameraInside;
    if case
        .verdict
        .findings
        .iter()
        .any(|it| geometric.contains(&it.cause))
        || case.has(Cause::Hidden)
    {
        return;
    }
    let size = (tally.extent.max - tally.extent.min).xy().max_element();
    let distance = -tally.extent.max.z;
    let width = size * case.view.pixels_per_unit(distance);
    let finding = if is_tiny(case, &tally) {
        // Any mesh is too small from far enough away. One that was shrunk to nothing is a mistake.
        let is_shrunk = width < 0.05 && case.transform().scale().abs().max_element() < 0.01;
        Finding::problem(
            Cause::TooSmall,
            format!(
                "it is {} across and {} away, which is {} pixels wide.",
                number(size),
                number(distance),
                number(width)
            ),
            "Scale it up, or move the camera nearer. Check the units that it was made in.",
        )
        .problem_if(is_shrunk)
    } else if is_edge_on(&tally) {
        let angle = number((tally.squareness.asin().to_degrees() * 100.0).round() / 100.0);
        Finding::state(
            Cause::EdgeOn,
            format!("the camera sees it from its side, at {angle} degrees to its surface."),
            "Turn it to face the camera, or move the camera out of its plane.",
        )
    } else if tally.beside + tally.behind > 0 || !is_centered(case, &tally) {
        around_the_view()
    } else {
        Finding::state(
            Cause::TooSmall,
            "its triangles are so thin that they fall between the samples.",
            "Thicken it, or move the camera nearer.",
        )
    };
    case.report([finding]);
}

pub(super) fn is_tiny(case: &Case, tally: &MeshTally) -> bool {
    let Extent { min, max, .. } = tally.extent;
    let is_ahead = max.z < 0.0 || case.view.is_orthographic();
    is_ahead && (max - min).xy().max_element() * case.view.pixels_per_unit(-max.z) < 2.0
}

pub(super) fn is_edge_on(tally: &MeshTally) -> bool {
    tally.squareness < 0.05
}

fn is_centered(case: &Case, tally: &MeshTally) -> bool {
    let center = tally.extent.min.midpoint(tally.extent.max);
    let clip = case.view.clip_from_view * center.extend(1.0);
    clip.xy().abs().max_element() <= clip.w
}
