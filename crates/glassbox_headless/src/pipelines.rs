//! Whether every pipeline is compiled, and what the others are waiting for.

use std::{thread, time::Duration};

use bevy::{
    asset::UntypedAssetId,
    material::descriptor::PipelineDescriptor,
    prelude::*,
    render::render_resource::{
        CachedPipeline, CachedPipelineState, ComputePipelineId, Pipeline, PipelineCache,
        RenderPipelineId,
    },
    shader::ShaderCacheError,
};

use crate::{HeadlessError, error::one_line};

/// The shaders of the pipelines that are not compiled yet.
pub(crate) fn awaited_shaders(cache: &PipelineCache) -> Vec<UntypedAssetId> {
    cache
        .pipelines()
        .filter(|pipeline| Build::of(pipeline).is_none())
        .flat_map(|pipeline| shaders(&pipeline.descriptor))
        .map(UntypedAssetId::from)
        .collect()
}

/// Until no pipeline is being compiled on another thread.
pub(crate) fn wait_for_compilers(cache: &PipelineCache) {
    while cache.pipelines().any(|pipeline| {
        matches!(&pipeline.state, CachedPipelineState::Creating(task) if !task.is_finished())
    }) {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Each of the cache's pipelines as it was compiled at one moment, if it was.
///
/// Bevy's waiting list cannot tell what a frame went without: a plugin that works through the queue
/// itself takes pipelines off it, though a pass may have missed them earlier in the frame.
pub(crate) struct Compiled(Vec<Option<Build>>);

/// Bevy gives a new id each time that it compiles a pipeline.
#[derive(Clone, Copy, PartialEq)]
enum Build {
    Render(RenderPipelineId),
    Compute(ComputePipelineId),
}

impl Build {
    fn of(pipeline: &CachedPipeline) -> Option<Self> {
        match &pipeline.state {
            CachedPipelineState::Ok(Pipeline::RenderPipeline(it)) => Some(Self::Render(it.id())),
            CachedPipelineState::Ok(Pipeline::ComputePipeline(it)) => Some(Self::Compute(it.id())),
            _ => None,
        }
    }
}

impl Compiled {
    pub(crate) fn now(cache: &PipelineCache) -> Self {
        Self(cache.pipelines().map(Build::of).collect())
    }

    /// Names a pipeline that a frame since then may have gone without, if there is any. One with the
    /// same build then and now was there all along.
    pub(crate) fn first_late(
        self,
        cache: &mut PipelineCache,
    ) -> Result<Option<String>, HeadlessError> {
        // Brings out the pipelines that passes queued while drawing, and makes Bevy log any failure.
        cache.process_queue();
        cache.pipelines().try_for_each(check_shaders)?;

        if let Some(uncompiled) = cache.pipelines().find(|it| Build::of(it).is_none()) {
            let pipeline = describe(&uncompiled.descriptor);
            return Ok(Some(format!("a shader or an import of {pipeline}")));
        }
        let mut then = self.0.into_iter();
        let new = (cache.pipelines()).find(|now| Build::of(now) != then.next().flatten());
        Ok(new.map(|new| format!("a frame with no new {}", describe(&new.descriptor))))
    }
}

/// A shader or an import that is missing may yet come, and is no error.
fn check_shaders(pipeline: &CachedPipeline) -> Result<(), HeadlessError> {
    let message = match &pipeline.state {
        CachedPipelineState::Err(ShaderCacheError::ProcessShaderError(error)) => {
            one_line(&error.inner)
        }
        CachedPipelineState::Err(ShaderCacheError::CreateShaderModule(error)) => one_line(error),
        _ => return Ok(()),
    };
    let pipeline = describe(&pipeline.descriptor);
    Err(HeadlessError::Shader { pipeline, message })
}

fn shaders(descriptor: &PipelineDescriptor) -> Vec<&Handle<Shader>> {
    match descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(render) => {
            let mut shaders = vec![&render.vertex.shader];
            shaders.extend(render.fragment.as_ref().map(|fragment| &fragment.shader));
            shaders.dedup();
            shaders
        }
        PipelineDescriptor::ComputePipelineDescriptor(compute) => vec![&compute.shader],
    }
}

fn describe(descriptor: &PipelineDescriptor) -> String {
    let label = match descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(render) => &render.label,
        PipelineDescriptor::ComputePipelineDescriptor(compute) => &compute.label,
    };
    let label = label.as_deref().unwrap_or("unlabelled");
    let files: Vec<_> = shaders(descriptor)
        .into_iter()
        .filter_map(|shader| shader.path().map(ToString::to_string))
        .collect();
    if files.is_empty() {
        format!("pipeline `{label}`")
    } else {
        format!("pipeline `{label}` ({})", files.join(", "))
    }
}
