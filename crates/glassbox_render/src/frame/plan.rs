//! Decides what each view draws, and gets the pipelines for it.

use super::{Frame, Frames};
use crate::{
    LeftToBevy,
    assembly::{list_builder::ListSettings, scene::Scene},
    depth,
    gpu::{Compiler, Drawing, Features, NotReady},
    heap::Heap,
    present,
    raster::pipelines::RasterPipelines,
    shade::{SHADE, direct, overlay::overlaid_pixels, prepass_drawing, shade_drawing},
    vertex::{poses::Poses, transforms::Transforms},
    view::Role,
};
use bevy::{prelude::*, render::render_resource::*};
use std::sync::Arc;

/// A pass that the view does not have is `None`.
#[derive(Default)]
pub(super) struct FramePipelines {
    pub raster: Option<RasterPipelines>,
    pub restore: Option<ComputePipeline>,
    pub fights: Option<RasterPipelines>,
    pub resolve: Option<RenderPipeline>,
    /// One for each bin; `None` while it compiles.
    pub prepass: Vec<Option<RenderPipeline>>,
    pub shade: Vec<Option<RenderPipeline>>,
    pub present: Option<RenderPipeline>,
    /// In the place of all but `present`: for each draw, its depth and its colour.
    pub direct: Vec<[RenderPipeline; 2]>,
}

impl FramePipelines {
    fn new(compiler: &mut Compiler, Frame { view, list, .. }: &Frame) -> Result<Self, NotReady> {
        if view.role == Role::Listing {
            return Ok(default());
        }
        let present = present::drawing(view)
            .map(|drawing| compiler.drawing(&drawing))
            .transpose()?;
        if view.totals(list).draws == 0 {
            return Ok(Self {
                present,
                ..default()
            });
        }
        if view.is_direct(list) {
            let draws = list.submitted_draws().iter();
            let drawings = Vec::from_iter(
                draws.map(|draw| direct::drawings(view, &list.bins[draw.bin as usize], draw)),
            );
            drawings
                .iter()
                .flatten()
                .for_each(|drawing| _ = compiler.queue(drawing));
            let direct = (drawings.iter())
                .map(|[depth, color]| Ok([compiler.drawing(depth)?, compiler.drawing(color)?]));
            return Ok(Self {
                direct: direct.collect::<Result<_, _>>()?,
                present,
                ..default()
            });
        }
        let variant = view.raster_variant(list);
        if let Role::Outside(_) | Role::Shadow = view.role {
            return Ok(Self {
                raster: Some(RasterPipelines::new(compiler, view, list, variant)?),
                resolve: (view.role == Role::Shadow)
                    .then(|| compiler.drawing(&depth::resolve_drawing(view)))
                    .transpose()?,
                ..default()
            });
        }

        let shade: Vec<_> = list
            .bins
            .iter()
            .map(|bin| shade_drawing(view, bin))
            .collect();
        let prepass: Vec<_> = (list.bins.iter())
            .filter_map(|bin| prepass_drawing(view, bin).filter(|_| view.role == Role::Camera))
            .collect();
        for drawing in shade.iter().chain(&prepass) {
            compiler.queue(drawing);
        }
        Ok(Self {
            raster: Some(RasterPipelines::new(compiler, view, list, variant)?),
            restore: (view.stages.depth != default())
                .then(|| compiler.kernel(depth::RESTORE, view.probe_variant(list)))
                .transpose()?,
            fights: (view.probes.fights)
                .then(|| {
                    RasterPipelines::new(compiler, view, list, variant.with(Features::MARKS_FIGHTS))
                })
                .transpose()?,
            resolve: Some(compiler.drawing(&depth::resolve_drawing(view))?),
            prepass: for_each_bin(compiler, &prepass)?,
            shade: for_each_bin(compiler, &shade)?,
            present,
            direct: Vec::new(),
        })
    }
}

/// One bin that is slow to compile does not hold up the others.
fn for_each_bin(
    compiler: &mut Compiler,
    drawings: &[Drawing],
) -> Result<Vec<Option<RenderPipeline>>, NotReady> {
    (drawings.iter())
        .map(|drawing| match compiler.drawing(drawing) {
            Err(NotReady::Failed) => Err(NotReady::Failed),
            ready_or_pending => Ok(ready_or_pending.ok()),
        })
        .collect()
}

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
        frame.view.overlaid = overlaid_pixels(&frame.view, &frame.list, &scene, &transforms);
        frame.pipelines = match FramePipelines::new(&mut compiler, frame) {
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
        frame.pipelines = FramePipelines::new(&mut compiler, frame).ok();
    }
    for (entity, subject) in outside_views {
        let list = frames.get(&subject).map(|subject| subject.list.clone());
        if let Some(frame) = frames.get_mut(&entity) {
            frame.list = list.unwrap_or_default();
            frame.pipelines = FramePipelines::new(&mut compiler, frame).ok();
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
