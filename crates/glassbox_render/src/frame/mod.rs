//! One view's way through the stages: planned, then given buffers, then recorded.

mod band;
mod buffers;
mod order;
mod pipelines;
mod plan;
mod record;

pub use band::{Band, confine};
pub use order::SampleOrder;
pub(crate) use {buffers::size_buffers, plan::plan_frames};

use crate::{
    assembly::{draw_list::DrawList, list_settings::ListSettings},
    gpu::ResizingBuffer,
    heap::Block,
    view::{Role, View},
};
use bevy::{
    ecs::entity::EntityHashMap,
    platform::collections::HashMap,
    prelude::*,
    render::{render_resource::TextureView, view::RetainedViewEntity},
};
use std::sync::Arc;

/// The steps of a frame in the render world, in order.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// In `ExtractSchedule`: makes each camera's [`View`].
    Extract,
    /// In `Render`: makes draw lists and pipelines.
    Plan,
    /// In `Render`: sizes and fills buffers.
    Buffers,
    /// In `Core3d`: fills the visibility buffer.
    Rasterize,
    /// In `Core3d`: writes the depth texture and the prepass textures.
    Depth,
    /// In `Core3d`: colours the pixels.
    Shade,
    /// In `Core3d`: rounds them to the colour format.
    Present,
}

/// The frames being drawn: of each active camera with [`Glassbox`](crate::Glassbox) or
/// [`Preview`](crate::Preview), and of each outside view, by its main-world entity.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Frames {
    #[deref]
    current: EntityHashMap<Frame>,
    /// During extraction, those of the last frame that have not been renewed yet.
    last: EntityHashMap<Frame>,
    pub(crate) shadows: HashMap<RetainedViewEntity, Frame>,
}

impl Frames {
    pub(crate) fn begin_extraction(&mut self) {
        self.last = std::mem::take(&mut self.current);
    }

    /// Has `view` drawn in this frame, with the buffers that `entity` had in the last.
    pub fn renew(&mut self, entity: Entity, view: View) {
        let frame = Frame::renewed(self.last.remove(&entity), view);
        self.current.insert(entity, frame);
    }
}

/// A view, and all that is kept for drawing it.
pub struct Frame {
    /// What is to be drawn.
    pub view: View,
    /// Shared with read-backs, which finish after the scene may have changed.
    pub list: Arc<DrawList>,
    list_block: Option<Block>,
    /// The scene revision and the settings that `list` was made for.
    listed_for: Option<(u64, ListSettings)>,
    /// The revision of the programs with which a shader failed to compile.
    failed_with: Option<u32>,
    pipelines: Option<pipelines::FramePipelines>,
    buffers: Option<buffers::FrameBuffers>,
}

impl Frame {
    pub(crate) fn renewed(last: Option<Self>, view: View) -> Self {
        if let Some(last) = last {
            return Self { view, ..last };
        }
        Self {
            view,
            list: default(),
            list_block: None,
            listed_for: None,
            failed_with: None,
            pipelines: None,
            buffers: None,
        }
    }

    /// Whether its pipelines are ready, so that it will be drawn.
    pub(crate) fn is_planned(&self) -> bool {
        self.pipelines.is_some()
    }

    /// The visibility buffer, top to bottom. `None` if it is not filled in this frame.
    pub fn bands(&self) -> Option<&[Band]> {
        let buffers = self.buffers.as_ref()?;
        (self.view.role != Role::Listing).then_some(&buffers.bands)
    }

    /// Enough to bind the scene with, though its visibility buffer may not be filled.
    pub fn first_band(&self) -> Option<&Band> {
        self.buffers.as_ref()?.bands.first()
    }

    /// A `u32` for each [`Counter`](crate::internals::Counter), if the view counts.
    pub fn counters(&self) -> Option<&wgpu::Buffer> {
        Some(
            &self
                .buffers
                .as_ref()
                .filter(|_| self.view.probes.counts)?
                .counters,
        )
    }

    /// Whether the one band's depth pyramid is that of the finished picture.
    pub fn has_finished_pyramid(&self) -> bool {
        self.view.probes.counts
            && self.view.tests_occlusion(&self.list)
            && self.bands().is_some_and(|bands| bands.len() == 1)
    }

    /// The uniform of `shade/lights.wgsl`.
    pub fn lighting(&self) -> Option<&ResizingBuffer> {
        Some(&self.buffers.as_ref()?.lighting)
    }

    /// A preview's finished picture, at the same pixels as the camera's own.
    pub fn preview(&self) -> Option<&TextureView> {
        let preview = self.buffers.as_ref()?.preview.as_ref()?;
        Some(preview.presented.as_ref().unwrap_or(&preview.color))
    }
}
