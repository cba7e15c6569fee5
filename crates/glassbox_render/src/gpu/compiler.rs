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

/// When each pipeline was first waited for.
#[derive(Resource, Default)]
pub struct Patience(HashMap<usize, Instant>);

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
    /// Where to queue the pipelines.
    pub cache: ResMut<'w, PipelineCache>,
    patience: ResMut<'w, Patience>,
}

impl Compiler<'_> {
    /// Waits for a render pipeline.
    pub fn render(&mut self, id: CachedRenderPipelineId) -> Result<RenderPipeline, NotReady> {
        self.wait(id.id(), |cache| cache.get_render_pipeline_state(id))?;
        let pipeline = self.cache.get_render_pipeline(id);
        pipeline.cloned().ok_or(NotReady::Pending)
    }

    /// Waits for a compute pipeline.
    pub fn compute(&mut self, id: CachedComputePipelineId) -> Result<ComputePipeline, NotReady> {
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
                CachedPipelineState::Ok(_) => return Ok(()),
                CachedPipelineState::Err(
                    ShaderCacheError::ShaderNotLoaded(_)
                    | ShaderCacheError::ShaderImportNotYetAvailable,
                ) => return Err(NotReady::Pending),
                CachedPipelineState::Err(_) => return Err(NotReady::Failed),
                CachedPipelineState::Queued => {}
                CachedPipelineState::Creating(_) => {
                    let since = self.patience.0.entry(id).or_insert_with(Instant::now);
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
