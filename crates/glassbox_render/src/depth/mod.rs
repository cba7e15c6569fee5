//! The depth stage. The test itself is `depth_test.wgsl`, which the rasterizers call. The pass here
//! hands its result to Bevy, whose own meshes are then tested against ours.

pub(crate) mod settings;

use crate::{
    frame::{Band, Gpu},
    gpu::{Bindings, Shaders, shader_defs},
};
use bevy::{
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    prelude::*,
    render::{
        GpuResourceAppExt,
        render_resource::{binding_types::*, *},
    },
};

pub(crate) fn register(render_app: &mut SubApp) {
    render_app
        .init_gpu_resource::<ResolveLayout>()
        .init_gpu_resource::<SpecializedRenderPipelines<ResolveLayout>>();
}

/// Describes the pipeline of `resolve.wgsl`.
#[derive(Resource)]
pub(crate) struct ResolveLayout {
    bindings: Bindings,
    shader: Handle<Shader>,
}

impl FromWorld for ResolveLayout {
    fn from_world(world: &mut World) -> Self {
        let written = storage_buffer_sized(false, None);
        let entries = [
            storage_buffer_read_only_sized(false, None),
            written,
            written,
            written,
        ];
        Self {
            bindings: Bindings::new(
                "glassbox_resolve_depth",
                &entries.map(|entry| (entry, ShaderStages::FRAGMENT)),
            ),
            shader: world.resource::<Shaders>().resolve.clone(),
        }
    }
}

impl ResolveLayout {
    pub fn bind(&self, gpu: Gpu, band: &Band) -> BindGroup {
        let bins = &band.bins;
        let buffers = [
            &band.visibility,
            &bins.tile_lists,
            &bins.listed,
            &bins.draws,
        ];
        self.bindings
            .bind(gpu, band, buffers.map(|buffer| buffer.binding()))
    }
}

impl SpecializedRenderPipeline for ResolveLayout {
    /// Samples in a pixel.
    type Key = u32;

    fn specialize(&self, samples: u32) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            label: Some("glassbox_resolve_depth".into()),
            layout: vec![self.bindings.0.clone()],
            vertex: VertexState {
                shader: self.shader.clone(),
                shader_defs: shader_defs(0, samples),
                ..default()
            },
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs: shader_defs(0, samples),
                ..default()
            }),
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(CompareFunction::Always),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState {
                count: samples,
                ..default()
            },
            ..default()
        }
    }
}
