//! What became of a mesh's fragments at the depth test.

use super::{Case, frustum::has_fragments};
use crate::{
    Cause, Finding,
    words::{count, would_cover},
};
use bevy::prelude::*;
use glassbox_probe::{Drawer, MeshTally};
use glassbox_render::{Assembly, Cull};

pub(super) fn check(case: &mut Case) {
    let Some(tally) = case.tally else {
        return;
    };
    // Its fragments were looked for where its mesh puts them. Where some are missing, the shader
    // has moved it.
    let is_behind_nobody =
        tally.occluder.is_none() && (tally.shown == 0 || tally.hidden > tally.shown / 20);
    let is_astray = tally.unwritten > tally.shown / 20 || is_behind_nobody;
    if case.drawer
        == Some(Drawer::Bevy {
            moves_vertices: true,
        })
        && is_astray
    {
        case.verdict.unknown = Some(
            "where its own vertex shader puts it. Bevy draws it, and only the pixels that stay in \
             place are counted."
                .into(),
        );
        case.verdict
            .findings
            .retain(|it| it.cause < Cause::StaleBounds);
        return;
    }
    case.report(z_fighting(case, &tally));
    // What a later camera paints over has passed the depth test.
    let has_passed = tally.shown > 0 || tally.painted_over > 0;
    if !has_passed && tally.unwritten == 0 && tally.hidden > 0 {
        case.report([occluded(case, &tally)]);
    } else if tally.shown == 0 && case.drawer == Some(Drawer::Glassbox) {
        case.report(held_back(case, &tally));
    }
}

fn occluded(case: &Case, tally: &MeshTally) -> Finding {
    let occluder = match tally.occluder {
        Some(occluder) => case.name(occluder),
        None => "something that is no mesh, or that its own shader moves,".into(),
    };
    Finding::state(
        Cause::Occluded,
        format!(
            "{occluder} is in front of it.{}",
            would_cover("With nothing in front", tally.hidden)
        ),
        "Move one of the two, or the camera.",
    )
}

fn z_fighting(case: &Case, tally: &MeshTally) -> Option<Finding> {
    let pixels = tally.shown.max(tally.contested);
    // Meshes that only cross are level along a line, in a few samples.
    if tally.contested < 8 || tally.contested < pixels / 10 {
        return None;
    }
    let rival = tally.rival?;
    // Two surfaces of one plain material look the same, whichever wins.
    let material = |entity| case.world.get::<MeshMaterial3d<StandardMaterial>>(entity);
    let is_plain = case
        .material
        .is_some_and(|it| it.base_color_texture.is_none());
    let is_harmless = is_plain && material(rival) == material(case.entity.id());
    let finding = Finding::problem(
        Cause::ZFighting,
        format!(
            "{} is at the same depth in {}, where rounding decides which shows.",
            case.name(rival),
            count(tally.contested, "pixel")
        ),
        "Move one a little off the other, or give one material a `depth_bias`.",
    );
    Some(finding.problem_if(!is_harmless))
}

/// By one of the camera's own stage settings.
fn held_back(case: &Case, tally: &MeshTally) -> Option<Finding> {
    let camera = case.view.camera;
    let is_limited = case
        .world
        .get::<Assembly>(camera)
        .is_some_and(|it| it.first_triangles.is_some());
    let is_frozen = case
        .world
        .get::<Cull>(camera)
        .is_some_and(|it| it.frozen.is_some());
    let setting = if is_limited && tally.kept > 0 && !has_fragments(tally) {
        "Assembly::first_triangles"
    } else if is_frozen && tally.unwritten > 0 {
        "Cull::frozen"
    } else {
        return None;
    };
    Some(Finding::state(
        Cause::Hidden,
        format!("the camera's `{setting}` leaves it out."),
        "Set that to `None`.",
    ))
}
