//! Records the cull and raster passes of one band.

use super::{
    pipelines::{COMPUTE, HARDWARE, RasterPipelines},
    queues::{Queue, Queues},
    rounds::RoundUniform,
};
use crate::{
    bridge::bevy_material::MaterialBinder,
    frame::{Band, Frame, confine},
    gpu::{Features, GROUP_SIZE, Gpu, ResizingBuffer},
};
use bevy::{prelude::*, render::render_resource::*};

/// What a band is rasterized for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    FindWinners,
    MarkFights,
}

pub(crate) struct RasterPass<'a> {
    pub gpu: &'a Gpu<'a>,
    pub frame: &'a Frame,
    pub band: &'a Band,
    pub queues: &'a Queues,
    pub counters: &'a ResizingBuffer,
    /// The attachment that tells the fixed-function rasterizer the size and the sample count.
    pub unused_target: &'a TextureView,
    /// For masked meshes.
    pub materials: Option<&'a MaterialBinder<'a>>,
}

impl RasterPass<'_> {
    /// If the band counts triangles at all, the last round does.
    fn rounds(&self, purpose: Purpose) -> Vec<RoundUniform> {
        let view = &self.frame.view;
        let finds_winners = purpose == Purpose::FindWinners;
        let last = RoundUniform {
            writes_ids: 1,
            counts_triangles: (finds_winners && self.band.pixels.min == view.viewport.min).into(),
            capacity: self.queues.capacity,
            ..default()
        };
        let depths_first = (finds_winners && !view.adapter.contains(Features::ATOMICS_64_BIT))
            .then_some(RoundUniform {
                capacity: last.capacity,
                ..default()
            });
        let links = view.totals(&self.frame.list).clusters;
        (depths_first.into_iter().chain([last]))
            .flat_map(|pass| pass.over(links))
            .collect()
    }

    pub fn record(
        &self,
        encoder: &mut CommandEncoder,
        pipelines: &RasterPipelines,
        purpose: Purpose,
    ) {
        let Self {
            gpu,
            frame,
            band,
            queues,
            ..
        } = *self;
        let mut uniforms = DynamicUniformBuffer::default();
        uniforms.set_label(Some("glassbox_rounds"));
        let rounds: Vec<_> = (self.rounds(purpose).into_iter())
            .map(|round| (round, uniforms.push(&round)))
            .collect();
        uniforms.write_buffer(&gpu.device, &gpu.queue);
        let (Some(&(_, counting_offset)), Some(uniforms)) = (rounds.last(), uniforms.binding())
        else {
            return;
        };

        let depth_test = [uniforms, band.visibility.binding(), band.overdraw.binding()];
        let work = [
            self.counters,
            &queues.queued,
            &queues.lengths,
            &queues.clusters,
            &queues.instance_survives,
        ];
        let compute = COMPUTE.bind_band(
            gpu,
            band,
            depth_test
                .clone()
                .into_iter()
                .chain(work.map(ResizingBuffer::binding)),
        );
        let hardware = HARDWARE.bind_band(
            gpu,
            band,
            depth_test.into_iter().chain([queues.queued.binding()]),
        );
        let begin = |encoder: &mut CommandEncoder, label, pipeline: &ComputePipeline, offset| {
            let mut pass = encoder.begin_compute_pass(&ComputePassDescriptor {
                label: Some(label),
                timestamp_writes: None,
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &*compute, &[offset]);
            pass.forget_lifetime()
        };

        begin(
            encoder,
            "glassbox_cull_instances",
            &pipelines.cull_instances,
            counting_offset,
        )
        .dispatch_workgroups(
            frame.view.totals(&frame.list).draws.div_ceil(GROUP_SIZE),
            1,
            1,
        );
        for (round, offset) in rounds {
            queues.reset(encoder, round.first_link);
            begin(
                encoder,
                "glassbox_cull_clusters",
                &pipelines.cull_clusters,
                offset,
            )
            .dispatch_workgroups(round.link_count.div_ceil(GROUP_SIZE), 1, 1);
            queues.publish(encoder);
            begin(
                encoder,
                "glassbox_draw_clusters",
                &pipelines.draw_clusters,
                offset,
            )
            .dispatch_workgroups_indirect(&queues.arguments, Queue::Clusters.offset(0));
            queues.publish(encoder);
            for (queue, pipeline) in &pipelines.tiles {
                begin(encoder, "glassbox_draw_tiles", pipeline, offset)
                    .dispatch_workgroups_indirect(&queues.arguments, queue.offset(0));
            }
            self.draw_in_hardware(encoder, pipelines, &hardware, offset);
        }
    }

    fn draw_in_hardware(
        &self,
        encoder: &mut CommandEncoder,
        pipelines: &RasterPipelines,
        ours: &BindGroup,
        offset: u32,
    ) {
        let view = &self.frame.view;
        let scissor = self.band.pixels.intersect(view.scissor());
        if scissor.is_empty() || (pipelines.hardware.is_empty() && pipelines.masked.is_empty()) {
            return;
        }
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("glassbox_hardware_raster"),
            color_attachments: &[Some(RenderPassColorAttachment {
                view: self.unused_target,
                depth_slice: None,
                resolve_target: None,
                ops: Operations {
                    load: LoadOp::Clear(default()),
                    store: StoreOp::Discard,
                },
            })],
            ..default()
        });
        confine(&mut pass, view.viewport, scissor);
        pass.set_bind_group(0, &**ours, &[offset]);
        for (queue, pipeline) in &pipelines.hardware {
            pass.set_pipeline(pipeline);
            pass.draw_indirect(&self.queues.arguments, queue.offset(0));
        }
        for (index, pipeline) in &pipelines.masked {
            let bin = &self.frame.list.bins[*index];
            if (self.materials).is_some_and(|materials| {
                materials.bind(&mut pass, bin, bin.textures(), ours, &[offset])
            }) {
                pass.set_pipeline(pipeline);
                pass.draw_indirect(&self.queues.arguments, Queue::Masked.offset(*index));
            }
        }
    }
}
