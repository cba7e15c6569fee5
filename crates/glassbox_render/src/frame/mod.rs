//! One view's way through the stages: planned, then bound, then recorded.

mod band;
mod bind;
mod plan;
mod record;

pub use band::Band;
pub(crate) use {bind::bind_frames, plan::plan_frames};

use crate::{
    assembly::draw_list::{DrawList, ListSettings},
    heap::{Block, Heap},
    view::View,
};
use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{render_resource::PipelineCache, renderer::RenderDevice},
};
use std::sync::Arc;

/// What making a bind group takes.
pub(crate) type Gpu<'a> = (&'a RenderDevice, &'a PipelineCache, &'a Heap);

/// The steps of a frame in the render world, in order.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// In `ExtractSchedule`: makes each camera's [`View`].
    Extract,
    /// In `Render`: makes draw lists and pipelines.
    Plan,
    /// In `Render`: sizes buffers and makes bind groups.
    Bind,
    /// In `Core3d`: fills the visibility buffer and the depth texture.
    Rasterize,
}

/// The frame of each active [`Glassbox`](crate::Glassbox) camera, by its main-world entity.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Frames(EntityHashMap<Frame>);

/// A view, and all that is kept for drawing it.
pub struct Frame {
    /// What is to be drawn.
    pub view: View,
    /// Shared with read-backs, which finish after the scene may have changed.
    pub list: Arc<DrawList>,
    list_block: Option<Block>,
    /// The scene revision and the settings that `list` was made for.
    listed_for: Option<(u64, ListSettings)>,
    shader_failed: bool,
    pipelines: Option<plan::FramePipelines>,
    buffers: Option<bind::FrameBuffers>,
    passes: Option<bind::FramePasses>,
}

impl Frame {
    pub(crate) fn new(view: View) -> Self {
        Self {
            view,
            list: default(),
            list_block: None,
            listed_for: None,
            shader_failed: false,
            pipelines: None,
            buffers: None,
            passes: None,
        }
    }

    /// The visibility buffer, top to bottom. `None` if it is not filled in this frame.
    pub fn bands(&self) -> Option<&[Band]> {
        self.passes.as_ref()?;
        Some(&self.buffers.as_ref()?.bands)
    }

    /// A `u32` for each [`Counter`](crate::internals::Counter), if the view is instrumented.
    pub fn counters(&self) -> Option<&wgpu::Buffer> {
        self.passes.as_ref().filter(|_| self.view.instrumented)?;
        Some(&self.buffers.as_ref()?.counters)
    }
}
