//! Decides what each view draws, and gets the pipelines for it.

use super::{Frame, Frames};
use crate::{
    LeftToBevy,
    assembly::{
        draw_list::{DrawList, ListSettings},
        scene::Scene,
    },
    depth::ResolveLayout,
    gpu::{Compiler, NotReady},
    heap::Heap,
    raster::pipelines::{RasterPipelines, RasterSpecializer},
    shade::{ShadeKey, ShadeLayout},
    vertex::Transforms,
};
use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
};
use std::sync::Arc;

pub(super) struct FramePipelines {
    pub raster: RasterPipelines,
    pub resolve: RenderPipeline,
    /// One for each bin; `None` while it compiles.
    pub shade: Vec<Option<RenderPipeline>>,
}

#[derive(SystemParam)]
pub(crate) struct Specializer<'w> {
    compiler: Compiler<'w>,
    raster: RasterSpecializer<'w>,
    resolve_layout: Res<'w, ResolveLayout>,
    resolve: ResMut<'w, SpecializedRenderPipelines<ResolveLayout>>,
    shade_layout: Res<'w, ShadeLayout>,
    shade: ResMut<'w, SpecializedRenderPipelines<ShadeLayout>>,
}

impl Specializer<'_> {
    fn pipelines(&mut self, Frame { view, list, .. }: &Frame) -> Result<FramePipelines, NotReady> {
        let cache = &self.compiler.cache;
        let resolve = self
            .resolve
            .specialize(cache, &self.resolve_layout, view.samples);
        // All are queued before any is waited for, so that they compile side by side.
        let shade: Vec<_> = (list.bins.iter())
            .map(|bin| {
                self.shade
                    .specialize(cache, &self.shade_layout, ShadeKey::new(view, bin))
            })
            .collect();
        Ok(FramePipelines {
            raster: self.raster.pipelines(view, &mut self.compiler)?,
            resolve: self.compiler.render(resolve)?,
            shade: (shade.into_iter())
                .map(|id| match self.compiler.render(id) {
                    Err(NotReady::Failed) => Err(NotReady::Failed),
                    ready_or_pending => Ok(ready_or_pending.ok()),
                })
                .collect::<Result<_, _>>()?,
        })
    }
}

pub(crate) fn plan_frames(
    mut frames: ResMut<Frames>,
    scene: Res<Scene>,
    transforms: Res<Transforms>,
    device: Res<RenderDevice>,
    mut heap: ResMut<Heap>,
    mut specializer: Specializer,
) {
    for frame in frames.values_mut() {
        if frame.shader_failed {
            frame.refuse(LeftToBevy::ShaderError);
        }
        if transforms.address().is_none() {
            frame.refuse(LeftToBevy::TooLarge);
        }
        if !specializer
            .shade_layout
            .fits(frame.view.bevy_key, &device.limits())
        {
            frame.refuse(LeftToBevy::Adapter("a texture binding to spare"));
        }
        frame.refresh_list(&scene, &mut heap);

        frame.pipelines = None;
        if frame.list.draws.is_empty() {
            continue;
        }
        match specializer.pipelines(frame) {
            Ok(pipelines) => frame.pipelines = Some(pipelines),
            Err(NotReady::Pending) => {}
            Err(NotReady::Failed) => {
                frame.shader_failed = true;
                frame.refuse(LeftToBevy::ShaderError);
                frame.refresh_list(&scene, &mut heap);
            }
        }
    }
}

impl Frame {
    /// Leaves the whole view to Bevy for this frame. The first reason stands.
    fn refuse(&mut self, reason: LeftToBevy) {
        self.view.refusal.get_or_insert(reason);
    }

    fn refresh_list(&mut self, scene: &Scene, heap: &mut Heap) {
        let wanted = (scene.revision(), ListSettings::of(&self.view));
        if self.listed_for.as_ref() != Some(&wanted) {
            // Freed first, so that the new list can take its place.
            self.list_block = None;
            let (list, block) = DrawList::new(scene, &wanted.1, heap);
            (self.list, self.list_block, self.listed_for) = (Arc::new(list), block, Some(wanted));
        }
    }
}
