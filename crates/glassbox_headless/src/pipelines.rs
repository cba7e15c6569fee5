//! Whether every pipeline is compiled, and what the others are waiting for.

use std::{thread, time::Duration};

use bevy::{
    asset::UntypedAssetId,
    material::descriptor::PipelineDescriptor,
    prelude::*,
    render::render_resource::{CachedPipelineState, PipelineCache},
    shader::ShaderCacheError,
};

use crate::{HeadlessError, error::one_line};

/// The shaders of the pipelines that are not compiled yet.
pub(crate) fn awaited_shaders(cache: &PipelineCache) -> Vec<UntypedAssetId> {
    cache
        .pipelines()
        .filter(|pipeline| !matches!(pipeline.state, CachedPipelineState::Ok(_)))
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

pub(crate) fn compiled_count(cache: &PipelineCache) -> usize {
    (cache.pipelines())
        .filter(|pipeline| matches!(pipeline.state, CachedPipelineState::Ok(_)))
        .count()
}

/// Call after a frame. Names a pipeline that the frame may have gone without, if there is any.
pub(crate) fn first_late(cache: &mut PipelineCache) -> Result<Option<String>, HeadlessError> {
    // A pipeline stays on the waiting list for one pass after it compiles.
    let new_in_frame = cache.waiting_pipelines().min();
    // Brings out the pipelines that passes queued while drawing, and makes Bevy log any failure.
    cache.process_queue();

    let mut uncompiled = None;
    for pipeline in cache.pipelines() {
        let message = match &pipeline.state {
            CachedPipelineState::Ok(_) => continue,
            CachedPipelineState::Err(ShaderCacheError::ProcessShaderError(error)) => {
                one_line(&error.inner)
            }
            CachedPipelineState::Err(ShaderCacheError::CreateShaderModule(error)) => {
                one_line(error)
            }
            _ => {
                uncompiled.get_or_insert(pipeline);
                continue;
            }
        };
        let pipeline = describe(&pipeline.descriptor);
        return Err(HeadlessError::Shader { pipeline, message });
    }
    if let Some(pipeline) = uncompiled {
        let pipeline = describe(&pipeline.descriptor);
        return Ok(Some(format!("a shader or an import of {pipeline}")));
    }

    let late = new_in_frame.or(cache.waiting_pipelines().min());
    // Clears the waiting list, so that the next frame answers only for its own pipelines.
    cache.process_queue();
    Ok(late
        .and_then(|index| cache.pipelines().nth(index))
        .map(|pipeline| format!("a frame with no new {}", describe(&pipeline.descriptor))))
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
