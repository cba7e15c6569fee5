use super::{Bindings, Drawing, Kernel, Variant};
use crate::{bridge::bevy_material::BevyMaterial, view::View};
use bevy::{
    ecs::system::SystemParam,
    platform::{collections::HashMap, time::Instant},
    prelude::*,
    render::render_resource::*,
    shader::ShaderCacheError,
};
use std::time::Duration;

/// The longest that frames wait for one pipeline. It shares a thread pool with the app's own
/// tasks, which may never end.
const PATIENCE: Duration = Duration::from_secs(3);

/// Every pipeline that has been asked for.
#[derive(Resource, Default)]
pub struct Pipelines {
    kernels: HashMap<(Kernel, Variant), CachedComputePipelineId>,
    drawings: HashMap<Drawing, CachedRenderPipelineId>,
    /// When each that is still compiling was first waited for.
    awaited: HashMap<usize, Instant>,
}

/// Why a pipeline cannot be used in this frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotReady {
    /// It is still compiling, or Bevy's shaders are still loading.
    Pending,
    /// It will never compile.
    Failed,
}

/// Gets pipelines in the frame that first asks for them, so that a new mesh or a changed setting
/// shows at once, with no frame missing in between.
#[derive(SystemParam)]
pub struct Compiler<'w> {
    cache: ResMut<'w, PipelineCache>,
    pipelines: ResMut<'w, Pipelines>,
    bevy: Res<'w, BevyMaterial>,
}

impl Compiler<'_> {
    /// Whether a pipeline with `ours` and with Bevy's lighting for `view` is within the adapter's limits.
    pub fn fits(&self, view: &View, ours: &Bindings) -> bool {
        self.bevy.fits(view.bevy_key, ours)
    }

    /// Starts compiling. Queue all that a frame needs before waiting, and they compile side by side.
    pub fn queue(&mut self, drawing: &Drawing) -> CachedRenderPipelineId {
        if let Some(&id) = self.pipelines.drawings.get(drawing) {
            return id;
        }
        let id = self
            .cache
            .queue_render_pipeline(drawing.describe(&self.bevy));
        self.pipelines.drawings.insert(drawing.clone(), id);
        id
    }

    /// A render pipeline if it is ready, with no waiting.
    pub fn poll(&mut self, drawing: &Drawing) -> Option<RenderPipeline> {
        let id = self.queue(drawing);
        self.cache.get_render_pipeline(id).cloned()
    }

    /// Waits for a render pipeline.
    pub fn drawing(&mut self, drawing: &Drawing) -> Result<RenderPipeline, NotReady> {
        let id = self.queue(drawing);
        self.wait(id.id(), |cache| cache.get_render_pipeline_state(id))?;
        let pipeline = self.cache.get_render_pipeline(id);
        pipeline.cloned().ok_or(NotReady::Pending)
    }

    /// As [`Self::queue`].
    pub(crate) fn queue_kernel(
        &mut self,
        kernel: Kernel,
        variant: Variant,
    ) -> CachedComputePipelineId {
        *(self.pipelines.kernels.entry((kernel, variant)))
            .or_insert_with(|| self.cache.queue_compute_pipeline(kernel.describe(variant)))
    }

    /// A compute pipeline if it is ready, with no waiting.
    pub fn poll_kernel(&mut self, kernel: Kernel, variant: Variant) -> Option<ComputePipeline> {
        let id = self.queue_kernel(kernel, variant);
        self.cache.get_compute_pipeline(id).cloned()
    }

    /// Waits for a compute pipeline.
    pub fn kernel(
        &mut self,
        kernel: Kernel,
        variant: Variant,
    ) -> Result<ComputePipeline, NotReady> {
        let id = self.queue_kernel(kernel, variant);
        self.wait(id.id(), |cache| cache.get_compute_pipeline_state(id))?;
        let pipeline = self.cache.get_compute_pipeline(id);
        pipeline.cloned().ok_or(NotReady::Pending)
    }

    fn wait(
        &mut self,
        id: usize,
        state: impl Fn(&PipelineCache) -> &CachedPipelineState,
    ) -> Result<(), NotReady> {
        loop {
            match state(&self.cache) {
                CachedPipelineState::Ok(_) => {
                    self.pipelines.awaited.remove(&id);
                    return Ok(());
                }
                CachedPipelineState::Err(
                    ShaderCacheError::ShaderNotLoaded(_)
                    | ShaderCacheError::ShaderImportNotYetAvailable,
                ) => {
                    self.pipelines.awaited.remove(&id);
                    return Err(NotReady::Pending);
                }
                CachedPipelineState::Err(_) => return Err(NotReady::Failed),
                CachedPipelineState::Queued => {}
                CachedPipelineState::Creating(_) => {
                    let since = self
                        .pipelines
                        .awaited
                        .entry(id)
                        .or_insert_with(Instant::now);
                    if since.elapsed() > PATIENCE {
                        return Err(NotReady::Pending);
                    }
                    std::thread::sleep(Duration::from_millis(1));
                }
            }
            self.cache.process_queue();
        }
    }
}
