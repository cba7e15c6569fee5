use super::{CULL_GROUP_SIZE, rounds::RoundUniform};
use crate::{
    Rasterizer,
    gpu::{Bindings, Compiler, NotReady, Shaders, shader_defs},
    view::View,
};
use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{
        render_resource::{binding_types::*, *},
        renderer::{RenderAdapterInfo, RenderDevice},
    },
    shader::ShaderDefVal,
};

/// Of the attachment that a render pass must have. Nothing is written to it.
pub(crate) const UNUSED_TARGET_FORMAT: TextureFormat = TextureFormat::R8Unorm;

/// Describes the cull and raster pipelines for this adapter.
#[derive(Resource)]
pub(crate) struct RasterLayouts {
    pub compute: Bindings,
    pub hardware: Bindings,
    pub has_64_bit_atomics: bool,
    cluster_threads: u32,
    shaders: Shaders,
}

impl FromWorld for RasterLayouts {
    fn from_world(world: &mut World) -> Self {
        let round = uniform_buffer::<RoundUniform>(true);
        let written = storage_buffer_sized(false, None);
        let read = storage_buffer_read_only_sized(false, None);
        let is_cpu = world.resource::<RenderAdapterInfo>().device_type == wgpu::DeviceType::Cpu;
        Self {
            // The round; visibility, overdraw and counters; then the queues.
            compute: Bindings::new(
                "glassbox_compute_raster",
                &[
                    round, written, written, written, written, written, written, written,
                ]
                .map(|entry| (entry, ShaderStages::COMPUTE)),
            ),
            hardware: Bindings::new(
                "glassbox_hardware_raster",
                &[
                    (round, ShaderStages::FRAGMENT),
                    (written, ShaderStages::FRAGMENT),
                    (written, ShaderStages::FRAGMENT),
                    (read, ShaderStages::VERTEX),
                ],
            ),
            has_64_bit_atomics: (world.resource::<RenderDevice>().features())
                .contains(WgpuFeatures::SHADER_INT64 | WgpuFeatures::SHADER_INT64_ATOMIC_MIN_MAX),
            // A CPU runs a workgroup eight threads at a time, and each eight load the cluster anew.
            cluster_threads: if is_cpu { 8 } else { 64 },
            shaders: world.resource::<Shaders>().clone(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    samples: u32,
    instrumented: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kernel {
    CullInstances,
    CullClusters,
    DrawClusters,
    DrawMedium,
    DrawHuge,
}

impl RasterLayouts {
    fn shader_defs(&self, variant: Variant) -> Vec<ShaderDefVal> {
        let mut defs = shader_defs(0, variant.samples);
        defs.push(ShaderDefVal::UInt(
            "CULL_GROUP_SIZE".into(),
            CULL_GROUP_SIZE,
        ));
        defs.push(ShaderDefVal::UInt(
            "CLUSTER_THREADS".into(),
            self.cluster_threads,
        ));
        defs.extend(self.has_64_bit_atomics.then(|| "ATOMICS_64_BIT".into()));
        defs.extend(variant.instrumented.then(|| "INSTRUMENTED".into()));
        defs
    }
}

impl SpecializedComputePipeline for RasterLayouts {
    type Key = (Kernel, Variant);

    fn specialize(&self, (kernel, variant): Self::Key) -> ComputePipelineDescriptor {
        let (shader, entry_point) = match kernel {
            Kernel::CullInstances => (&self.shaders.cull, "cull_instances"),
            Kernel::CullClusters => (&self.shaders.cull, "cull_clusters"),
            Kernel::DrawClusters => (&self.shaders.clusters, "draw_clusters"),
            Kernel::DrawMedium => (&self.shaders.tiles, "draw_medium"),
            Kernel::DrawHuge => (&self.shaders.tiles, "draw_huge"),
        };
        ComputePipelineDescriptor {
            label: Some(format!("glassbox_{entry_point}").into()),
            layout: vec![self.compute.0.clone()],
            shader: shader.clone(),
            shader_defs: self.shader_defs(variant),
            entry_point: Some(entry_point.into()),
            ..default()
        }
    }
}

impl SpecializedRenderPipeline for RasterLayouts {
    /// The vertex shader's entry point.
    type Key = (&'static str, Variant);

    fn specialize(&self, (entry_point, variant): Self::Key) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            label: Some("glassbox_hardware_raster".into()),
            layout: vec![self.hardware.0.clone()],
            vertex: VertexState {
                shader: self.shaders.hardware.clone(),
                shader_defs: self.shader_defs(variant),
                entry_point: Some(entry_point.into()),
                ..default()
            },
            fragment: Some(FragmentState {
                shader: self.shaders.hardware.clone(),
                shader_defs: self.shader_defs(variant),
                targets: vec![Some(ColorTargetState {
                    write_mask: ColorWrites::empty(),
                    ..UNUSED_TARGET_FORMAT.into()
                })],
                ..default()
            }),
            multisample: MultisampleState {
                count: variant.samples,
                ..default()
            },
            ..default()
        }
    }
}

/// Who gets the triangles that are too large for one thread.
pub(crate) enum LargeTriangles {
    Tiles {
        medium: ComputePipeline,
        huge: ComputePipeline,
    },
    Hardware {
        whole: RenderPipeline,
        clipped: RenderPipeline,
    },
}

/// The cull and raster pipelines of one view.
pub(crate) struct RasterPipelines {
    pub cull_instances: ComputePipeline,
    pub cull_clusters: ComputePipeline,
    pub draw_clusters: ComputePipeline,
    pub large: LargeTriangles,
}

#[derive(SystemParam)]
pub(crate) struct RasterSpecializer<'w> {
    layouts: Res<'w, RasterLayouts>,
    compute: ResMut<'w, SpecializedComputePipelines<RasterLayouts>>,
    render: ResMut<'w, SpecializedRenderPipelines<RasterLayouts>>,
}

impl RasterSpecializer<'_> {
    pub fn pipelines(
        &mut self,
        view: &View,
        compiler: &mut Compiler,
    ) -> Result<RasterPipelines, NotReady> {
        let variant = Variant {
            samples: view.samples,
            instrumented: view.instrumented,
        };
        let mut kernel = |kernel| {
            let id = self
                .compute
                .specialize(&compiler.cache, &self.layouts, (kernel, variant));
            compiler.compute(id)
        };
        Ok(RasterPipelines {
            cull_instances: kernel(Kernel::CullInstances)?,
            cull_clusters: kernel(Kernel::CullClusters)?,
            draw_clusters: kernel(Kernel::DrawClusters)?,
            large: if view.raster.rasterizer == Rasterizer::Compute {
                LargeTriangles::Tiles {
                    medium: kernel(Kernel::DrawMedium)?,
                    huge: kernel(Kernel::DrawHuge)?,
                }
            } else {
                let mut draw = |entry_point| {
                    let key = (entry_point, variant);
                    let id = self.render.specialize(&compiler.cache, &self.layouts, key);
                    compiler.render(id)
                };
                LargeTriangles::Hardware {
                    whole: draw("whole_triangle")?,
                    clipped: draw("clipped_triangle")?,
                }
            },
        })
    }
}
