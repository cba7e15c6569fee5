//! Where Bevy's own meshes may be on the screen. There, each sample needs its own colour: see `shade.wgsl`.

use crate::{
    assembly::draw_list::DrawList,
    cull::boxes::Boxes,
    view::{Role, View},
};
use bevy::prelude::*;

/// With more meshes than this, they are taken to be everywhere.
const MOST_MEASURED: usize = 256;

pub(crate) fn overlaid_pixels(view: &View, list: &DrawList, boxes: &Boxes) -> URect {
    if view.samples == 1 || view.role != Role::Camera || list.left_to_bevy.is_empty() {
        return URect::default();
    }
    // `None` if it is not known, or lies partly behind the eye.
    let in_ndc = |&(entity, _): &(Entity, _)| {
        let corners = boxes.corners(entity)?;
        if corners.iter().all(|clip| clip.w <= 0.0) {
            return Some(Rect::EMPTY);
        }
        (corners.iter()).try_fold(Rect::EMPTY, |rect, clip| {
            (clip.w > 0.0).then(|| rect.union_point(clip.xy() / clip.w))
        })
    };
    let ndc = (list.left_to_bevy.len() <= MOST_MEASURED).then(|| {
        (list.left_to_bevy.iter()).try_fold(Rect::EMPTY, |all, mesh| Some(all.union(in_ndc(mesh)?)))
    });
    ndc.flatten().map_or(view.output, |ndc| {
        if ndc.is_empty() {
            return URect::default();
        }
        let output = view.output.as_rect();
        let pixel = |ndc: Vec2| output.center() + ndc * output.half_size() * vec2(1.0, -1.0);
        Rect::from_corners(pixel(ndc.min), pixel(ndc.max))
            .inflate(2.0)
            .as_urect()
            .intersect(view.output)
    })
}
