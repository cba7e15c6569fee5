//! Decides what each view draws.

use super::{Frame, Frames, pipelines::FramePipelines};
use crate::{
    LeftToBevy,
    assembly::{list_settings::ListSettings, scene::Scene},
    cull::boxes::Boxes,
    gpu::{Compiler, NotReady},
    heap::Heap,
    shade::{SHADE, overlay::overlaid_pixels},
    vertex::{poses::Poses, transforms::Transforms},
    view::Role,
};
use bevy::prelude::*;
use std::sync::Arc;

pub(crate) fn plan_frames(
    mut frames: ResMut<Frames>,
    (scene, mut transforms, mut poses): (Res<Scene>, ResMut<Transforms>, ResMut<Poses>),
    mut heap: ResMut<Heap>,
    mut compiler: Compiler,
) {
    frames.last.clear();
    if frames.is_empty() {
        return;
    }
    transforms.upload(&mut heap);
    poses.upload(&mut heap);

    let mut outside_views = Vec::new();
    for (&entity, frame) in frames.iter_mut() {
        if let Role::Outside(outside) = frame.view.role {
            outside_views.push((entity, outside.subject));
            continue;
        }
        if frame.failed_with == Some(frame.view.programs.revision) {
            frame.refuse(LeftToBevy::ShaderError);
        }
        if transforms.addresses().and(poses.addresses()).is_none() {
            frame.refuse(LeftToBevy::TooLarge);
        }
        if !compiler.fits(&frame.view, &SHADE) {
            frame.refuse(LeftToBevy::Adapter("bindings to spare"));
        }
        frame.refresh_list(&scene, &poses, &mut heap);
        frame.view.choose_who_averages(&frame.list);
        let boxes = Boxes {
            scene: &scene,
            transforms: &transforms,
            clip_from_world: frame.view.clip_from_world(),
        };
        frame.view.overlaid = overlaid_pixels(&frame.view, &frame.list, &boxes);
        let direct = frame.view.direct_draws(&frame.list, &boxes);
        frame.pipelines = match FramePipelines::new(&mut compiler, frame, direct) {
            Err(NotReady::Failed) => {
                frame.failed_with = Some(frame.view.programs.revision);
                frame.refuse(LeftToBevy::ShaderError);
                frame.refresh_list(&scene, &poses, &mut heap);
                None
            }
            ready_or_pending => ready_or_pending.ok(),
        };
    }
    for frame in frames.shadows.values_mut() {
        frame.refresh_list(&scene, &poses, &mut heap);
        frame.pipelines = FramePipelines::new(&mut compiler, frame, None).ok();
    }
    for (entity, subject) in outside_views {
        let list = frames.get(&subject).map(|subject| subject.list.clone());
        if let Some(frame) = frames.get_mut(&entity) {
            frame.list = list.unwrap_or_default();
            frame.pipelines = FramePipelines::new(&mut compiler, frame, None).ok();
        }
    }
}

impl Frame {
    /// Leaves the whole view to Bevy for this frame. The first reason stands.
    fn refuse(&mut self, reason: LeftToBevy) {
        self.view.refusal.get_or_insert(reason);
    }

    fn refresh_list(&mut self, scene: &Scene, poses: &Poses, heap: &mut Heap) {
        let wanted = (scene.revision(), ListSettings::of(&self.view));
        if self.listed_for.as_ref() != Some(&wanted) {
            // Freed first, so that the new list can take its place.
            self.list_block = None;
            let (list, block) = wanted.1.build(scene, poses, heap);
            (self.list, self.list_block, self.listed_for) = (Arc::new(list), block, Some(wanted));
        }
    }
}
