//! Which way a mesh's triangles face.

use super::{
    Case,
    frustum::has_fragments,
    size::{is_edge_on, is_tiny},
};
use crate::{
    Cause, Finding,
    words::{count, thousands, would_cover},
};
use bevy::{camera::primitives::Aabb, prelude::*};
use glassbox_probe::{Drawer, MeshTally};
use glassbox_spaces::Mirrored;

const REVERSE: &str =
    "Reverse the index order with `Mesh::invert_winding`, or set `cull_mode: None`.";
const UNMIRROR: &str = "Mirror the mesh's data instead and call `Mesh::invert_winding`, or set \
                        `cull_mode: Some(Face::Front)`.";

pub(super) fn check(case: &mut Case) {
    let Some(tally) = case.tally else {
        return;
    };
    let finding = if tally.shown > 0 {
        inside_out(case, &tally).or_else(|| shows_its_back(case, &tally))
    } else if has_fragments(&tally) || tally.no_area == tally.triangles {
        None
    } else if surrounds_camera(case, &tally)
        && 2 * tally.facing_away > tally.triangles
        && tally.culled > 0
    {
        Some(camera_inside(&tally))
    } else {
        faces_away(case, &tally)
    };
    case.report(finding);
}

fn surrounds_camera(case: &Case, tally: &MeshTally) -> bool {
    let Some(bounds) = case.entity.get::<Aabb>() else {
        return tally.extent.min.max_element() < 0.0 && tally.extent.max.min_element() > 0.0;
    };
    let eye = case
        .transform()
        .affine()
        .inverse()
        .transform_point3a(case.view.eye.into());
    (eye - bounds.center).abs().cmplt(bounds.half_extents).all()
}

/// By a negative scale that the renderer does not make up for.
fn is_mirrored(case: &Case) -> bool {
    let is_made_up_for =
        case.drawer == Some(Drawer::Glassbox) && case.entity.contains::<Mirrored>();
    (case.transform().affine().matrix3.as_dmat3().determinant() < 0.0) != is_made_up_for
}

fn is_against_normals(tally: &MeshTally) -> bool {
    u64::from(tally.against_normals) * 10 >= u64::from(tally.triangles) * 9
}

fn camera_inside(tally: &MeshTally) -> Finding {
    Finding::problem(
        Cause::CameraInside,
        format!(
            "the camera is inside it, where {} of its triangles show their backs.{}",
            thousands(tally.facing_away.into()),
            would_cover("Without culling", tally.if_unculled)
        ),
        "Move the camera out: both start at the origin. To see it from within, set `cull_mode: \
         None`.",
    )
    .problem_if(tally.if_unculled > 0)
}

fn faces_away(case: &Case, tally: &MeshTally) -> Option<Finding> {
    let is_all = tally.facing_away == tally.triangles;
    let is_whole_story = tally.if_unculled > 0 && tally.if_unclipped == 0;
    let is_speck = is_tiny(case, tally) || is_edge_on(tally);
    let is_all_in_view = tally.kept == 0 && tally.culled > 0 && tally.if_unclipped == 0;
    if !is_whole_story && (is_speck || !(is_all || is_all_in_view)) {
        return None;
    }
    let which = match (is_all, tally.triangles) {
        (true, 1) => "its triangle winds".into(),
        (true, 2) => "both its triangles wind".into(),
        (true, all) => format!("all {} wind", count(all, "triangle")),
        (false, _) if tally.culled == 1 => "one of its triangles in view winds".into(),
        (false, _) => format!(
            "{} of its triangles in view wind",
            thousands(tally.culled.into())
        ),
    };
    let way = if tally.culls_anticlockwise {
        "anticlockwise"
    } else {
        "clockwise"
    };
    let is_usual = !tally.culls_anticlockwise;
    let is_overruled = case.drawer == Some(Drawer::Glassbox)
        && case.material.is_some_and(|it| it.cull_mode.is_none());
    let (reason, fix) = if is_overruled {
        (
            "",
            "Its material is two-sided, but the camera's `Cull::faces` overrules that. If this \
             side should be its front, reverse the order of each triangle's corners.",
        )
    } else if case.material.is_some_and(|it| it.double_sided) {
        (
            " `double_sided` only lights the back, and does not stop culling.",
            "Set `cull_mode: None` as well.",
        )
    } else if is_usual && is_mirrored(case) {
        (
            " A negative scale mirrors it, which reverses the winding.",
            UNMIRROR,
        )
    } else if is_usual && is_against_normals(tally) {
        (" Its normals point the other way.", REVERSE)
    } else if is_usual {
        (
            "",
            "Turn it round. If this side should be its front, reverse the index order with \
             `Mesh::invert_winding`, or set `cull_mode: None`.",
        )
    } else {
        (
            "",
            "Set `cull_mode: Some(Face::Back)` or `None`, and check `Camera::invert_culling`.",
        )
    };
    // A model's one-sided parts are often seen from behind. A mesh made in code was more likely
    // wound wrongly.
    let is_made_in_code = case
        .entity
        .get::<Mesh3d>()
        .is_some_and(|mesh| mesh.0.path().is_none());
    let is_mistake = tally.if_unculled > 0 && (!reason.is_empty() || is_made_in_code);
    let detail = format!(
        "{which} {way} on screen.{reason}{}",
        would_cover("Without culling", tally.if_unculled)
    );
    Some(Finding::problem(Cause::BackFacing, detail, fix).problem_if(is_mistake))
}

/// Whether its triangles, as placed, face away from its outside.
fn is_reversed(case: &Case, tally: &MeshTally) -> bool {
    match case.mesh.and_then(|mesh| mesh.faces_inwards) {
        Some(faces_inwards) => faces_inwards != is_mirrored(case),
        None => is_against_normals(tally),
    }
}

/// It shows, but what shows is the inside of its far side.
fn inside_out(case: &Case, tally: &MeshTally) -> Option<Finding> {
    let culls_backs = tally.facing_away > 0 && !tally.culls_anticlockwise;
    (culls_backs && is_reversed(case, tally) && !surrounds_camera(case, tally)).then(|| {
        let (reason, fix) = match is_mirrored(case) {
            true => ("a negative scale turns it inside out", UNMIRROR),
            false => ("it is wound inside out", REVERSE),
        };
        let detail = format!(
            "{reason}: {} of its {} are culled, and they are the outside of its near side. What \
             shows is its far side, from within.",
            thousands(tally.facing_away.into()),
            count(tally.triangles, "triangle"),
        );
        Finding::problem(Cause::BackFacing, detail, fix)
    })
}

/// It is drawn two-sided, and relies on that.
fn shows_its_back(case: &Case, tally: &MeshTally) -> Option<Finding> {
    // Along an outline, a few samples of the back are level with the front.
    let is_much = tally.shown_from_behind >= 4 && tally.shown_from_behind >= tally.shown / 20;
    (is_much && tally.facing_away == 0).then(|| {
        let reason = if is_reversed(case, tally) {
            "its winding is reversed"
        } else {
            "it is seen from behind, or some of it is wound the wrong way"
        };
        Finding::state(
            Cause::BackFacing,
            format!(
                "{reason}. It is drawn two-sided here, but {} of its {} show the back of a \
                 triangle, which a game would cull.",
                thousands(tally.shown_from_behind.min(tally.shown).into()),
                count(tally.shown, "pixel"),
            ),
            "Reverse the order of those triangles' corners, or keep `cull_mode: None`.",
        )
    })
}
