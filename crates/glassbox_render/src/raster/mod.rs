//! The raster stage: fills a visibility buffer with the nearest triangle's id and depth at each sample.
//!
//! Read `grid.wgsl` and `coverage.wgsl` first. `setup.wgsl` sends each triangle to `clusters.wgsl`,
//! `tiles.wgsl` or `hardware.wgsl`.

pub(crate) mod counter;
pub(crate) mod pipelines;
pub(crate) mod rounds;
pub(crate) mod settings;

use crate::{
    frame::{Band, Frame, Gpu},
    gpu::ResizingBuffer,
};
use bevy::{
    image::ToExtents,
    prelude::*,
    render::{GpuResourceAppExt, render_resource::*, renderer::RenderQueue, texture::TextureCache},
};
use pipelines::{LargeTriangles, RasterLayouts, RasterPipelines, UNUSED_TARGET_FORMAT};
use rounds::{MAX_GROUPS, Queues, rounds};

const CULL_GROUP_SIZE: u32 = 64;

/// Instances are culled in one dispatch.
pub(crate) const MAX_DRAWS: usize = (MAX_GROUPS * CULL_GROUP_SIZE) as usize;

pub(crate) fn register(render_app: &mut SubApp) {
    render_app
        .init_gpu_resource::<RasterLayouts>()
        .init_gpu_resource::<SpecializedComputePipelines<RasterLayouts>>()
        .init_gpu_resource::<SpecializedRenderPipelines<RasterLayouts>>();
}

struct Round {
    uniform_offset: u32,
    link_count: u32,
}

/// The cull and raster passes of one band, ready to record.
pub(crate) struct RasterPass {
    rounds: Vec<Round>,
    compute: BindGroup,
    hardware: BindGroup,
}

impl RasterPass {
    /// `None` if there are no triangles.
    pub fn new(
        gpu: Gpu,
        queue: &RenderQueue,
        layouts: &RasterLayouts,
        (frame, band): (&Frame, &Band),
        (queues, counters): (&Queues, &ResizingBuffer),
    ) -> Option<Self> {
        let passes = if layouts.has_64_bit_atomics { 1 } else { 2 };
        let is_first_band = band.pixels.min == frame.view.viewport.min;
        let mut uniforms = DynamicUniformBuffer::default();
        uniforms.set_label(Some("glassbox_rounds"));
        let rounds = rounds(frame.list.submitted.clusters as u32, passes, is_first_band)
            .map(|round| Round {
                uniform_offset: uniforms.push(&round),
                link_count: round.link_count,
            })
            .collect::<Vec<_>>();
        rounds.first()?;
        uniforms.write_buffer(gpu.0, queue);

        let depth_test = [
            uniforms.binding()?,
            band.visibility.binding(),
            band.overdraw.binding(),
        ];
        let work = [
            counters,
            &queues.large_triangles,
            &queues.lengths,
            &queues.clusters,
            &queues.instance_survives,
        ];
        let compute = depth_test
            .clone()
            .into_iter()
            .chain(work.map(ResizingBuffer::binding));
        let hardware = depth_test
            .into_iter()
            .chain([queues.large_triangles.binding()]);
        Some(Self {
            rounds,
            compute: layouts.compute.bind(gpu, band, compute),
            hardware: layouts.hardware.bind(gpu, band, hardware),
        })
    }

    pub fn record(
        &self,
        encoder: &mut CommandEncoder,
        pipelines: &RasterPipelines,
        (frame, band): (&Frame, &Band),
        queues: &Queues,
        unused_target: &TextureView,
    ) {
        let begin =
            |encoder: &mut CommandEncoder, label, pipeline: &ComputePipeline, round: &Round| {
                let mut pass = encoder.begin_compute_pass(&ComputePassDescriptor {
                    label: Some(label),
                    timestamp_writes: None,
                });
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &*self.compute, &[round.uniform_offset]);
                pass.forget_lifetime()
            };
        let groups = |threads: u32| threads.div_ceil(CULL_GROUP_SIZE);

        let counting_round = &self.rounds[self.rounds.len() - 1];
        begin(
            encoder,
            "glassbox_cull_instances",
            &pipelines.cull_instances,
            counting_round,
        )
        .dispatch_workgroups(groups(frame.list.tables.draw_count), 1, 1);

        for round in &self.rounds {
            encoder.clear_buffer(&queues.lengths, 0, None);
            begin(
                encoder,
                "glassbox_cull_clusters",
                &pipelines.cull_clusters,
                round,
            )
            .dispatch_workgroups(groups(round.link_count), 1, 1);
            queues.publish(encoder);
            begin(
                encoder,
                "glassbox_draw_clusters",
                &pipelines.draw_clusters,
                round,
            )
            .dispatch_workgroups_indirect(&queues.arguments, Queues::CLUSTERS);
            queues.publish(encoder);

            match &pipelines.large {
                LargeTriangles::Tiles { medium, huge } => {
                    for (pipeline, arguments) in [(medium, Queues::MEDIUM), (huge, Queues::HUGE)] {
                        begin(encoder, "glassbox_draw_tiles", pipeline, round)
                            .dispatch_workgroups_indirect(&queues.arguments, arguments);
                    }
                }
                LargeTriangles::Hardware { whole, clipped } => {
                    let mut pass = begin_hardware_pass(encoder, unused_target);
                    band.confine(&mut pass, &frame.view);
                    pass.set_bind_group(0, &*self.hardware, &[round.uniform_offset]);
                    for (pipeline, arguments) in
                        [(whole, Queues::WHOLE), (clipped, Queues::CLIPPED)]
                    {
                        pass.set_pipeline(pipeline);
                        pass.draw_indirect(&queues.arguments, arguments);
                    }
                }
            }
        }
    }
}

/// The attachment that tells the fixed-function rasterizer the size and the sample count.
pub(crate) fn unused_target(gpu: Gpu, textures: &mut TextureCache, frame: &Frame) -> TextureView {
    let descriptor = TextureDescriptor {
        label: Some("glassbox_unused_target"),
        size: frame.view.viewport.max.to_extents(),
        mip_level_count: 1,
        sample_count: frame.view.samples,
        dimension: TextureDimension::D2,
        format: UNUSED_TARGET_FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    textures.get(gpu.0, descriptor).default_view
}

fn begin_hardware_pass<'a>(
    encoder: &'a mut CommandEncoder,
    target: &TextureView,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&RenderPassDescriptor {
        label: Some("glassbox_hardware_raster"),
        color_attachments: &[Some(RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: Operations {
                load: LoadOp::Clear(default()),
                store: StoreOp::Discard,
            },
        })],
        ..default()
    })
}
