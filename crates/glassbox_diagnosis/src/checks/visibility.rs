//! What Bevy's visibility check leaves out before it looks at the frustum.

use super::Case;
use crate::{Cause, Finding, words::number};
use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{RenderLayers, VisibilityRange},
    },
    prelude::*,
};

pub(super) fn check(case: &mut Case) {
    for check in [hidden, out_of_range, on_other_layers] {
        case.report(check(case));
    }
}

fn hidden(case: &Case) -> Option<Finding> {
    if case.entity.get::<InheritedVisibility>()?.get() {
        return None;
    }
    let culprit = case
        .lineage()
        .find(|it| it.get() == Some(&Visibility::Hidden))?;
    Some(Finding::state(
        Cause::Hidden,
        format!(
            "{} has `Visibility::Hidden`.{}",
            case.relative(culprit.id()),
            case.would_cover("If it were drawn")
        ),
        "Set that to `Visibility::Inherited`.",
    ))
}

fn out_of_range(case: &Case) -> Option<Finding> {
    let range = case
        .entity
        .get::<VisibilityRange>()
        .filter(|_| case.view.draws)?;
    let bounds = case.entity.get::<Aabb>().filter(|_| range.use_aabb);
    let center = bounds.map_or(Vec3::ZERO, |bounds| bounds.center.into());
    let distance = case
        .transform()
        .transform_point(center)
        .distance(case.view.eye);
    let is_out = case
        .tally
        .map_or(range.is_culled(distance), |it| it.is_out_of_range);
    is_out.then(|| {
        Finding::state(
            Cause::Hidden,
            format!(
                "it is {} from the camera, and its `VisibilityRange` runs from {} to {}.{}",
                number(distance),
                number(range.start_margin.start),
                number(range.end_margin.end),
                case.would_cover("Within range"),
            ),
            "Widen the range, or move the camera into it.",
        )
    })
}

pub(super) fn layer_list(layers: &RenderLayers) -> String {
    let numbers = Vec::from_iter(layers.iter().map(|layer| layer.to_string()));
    match numbers.len() {
        0 => "no layer".into(),
        1 => format!("layer {}", numbers[0]),
        _ => format!("layers {}", numbers.join(", ")),
    }
}

fn on_other_layers(case: &Case) -> Option<Finding> {
    let view = case.view;
    let layers = case.entity.get::<RenderLayers>().unwrap_or_default();
    if layers.intersects(&view.layers) || case.world.get::<Camera>(view.camera).is_none() {
        return None;
    }
    let mut detail = format!(
        "it is on {}, and the camera sees {}.",
        layer_list(layers),
        layer_list(&view.layers)
    );
    let is_watched = |it: &EntityRef| {
        it.get::<RenderLayers>()
            .is_some_and(|it| it.intersects(&view.layers))
    };
    if let Some(ancestor) = case.lineage().find(is_watched) {
        detail += &format!(
            " Its ancestor {} has the right layer, but children do not inherit `RenderLayers`.",
            case.name(ancestor.id())
        );
    }
    if !case.has(Cause::Hidden) {
        detail += &case.would_cover("If it were drawn");
    }
    let wanted = view.layers.iter().next().unwrap_or(0);
    let fix = format!("Insert `RenderLayers::layer({wanted})` on the mesh entity itself.");
    // It is meant for another camera, or for none.
    let is_meant = layers.intersects(&view.watched_layers) || layers.iter().next().is_none();
    Some(Finding::problem(Cause::Layers, detail, fix).problem_if(!is_meant))
}
