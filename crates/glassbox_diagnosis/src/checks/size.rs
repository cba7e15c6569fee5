//! Why a mesh that is in view, and faces the camera, covers no sample.

use super::{
    Case,
    frustum::{around_the_view, has_fragments},
};
use crate::{
    Cause, Finding,
    words::{count, number},
};
use bevy::prelude::*;
use glassbox_probe::{Extent, MeshTally};

pub(super) fn check(case: &mut Case) {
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
    let mut causes = case.verdict.findings.iter().map(|it| it.cause);
    if causes.any(|it| it == Cause::Hidden || geometric.contains(&it)) {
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
