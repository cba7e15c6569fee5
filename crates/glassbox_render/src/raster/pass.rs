//! Records the cull and raster passes of one band.

use super::{
    pipelines::{COMPUTE, HARDWARE, RasterPipelines},
    queues::{Queue, Queues},
    rounds::{Phase, RoundUniform},
};
use crate::{
    bridge::bevy_material::MaterialBinder,
    cull::occlusion::build_pyramid,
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
    /// The passes over all the links, in order.
    fn passes(&self, tests_occlusion: bool, purpose: Purpose) -> Vec<(Phase, RoundUniform)> {
        let view = &self.frame.view;
        let finds_winners = purpose == Purpose::FindWinners;
        // The first band counts the triangles, as every band sees the same ones.
        let counts = finds_winners && self.band.pixels.min == view.viewport.min;
        let pass = |phase, writes_ids: bool, counts: bool| {
            let (writes_ids, counts_triangles) = (writes_ids.into(), counts.into());
            (
                phase,
                RoundUniform {
                    writes_ids,
                    counts_triangles,
                    capacity: self.queues.capacity,
                    phase: phase as u32,
                    ..default()
                },
            )
        };
        let is_one_pass = view.adapter.contains(Features::ATOMICS_64_BIT) || !finds_winners;
        if tests_occlusion && !view.probes.counts {
            let mut passes = vec![
                pass(Phase::Guessed, false, false),
                pass(Phase::Tested, false, false),
            ];
            passes.extend((!is_one_pass).then(|| pass(Phase::Guessed, true, false)));
            return passes;
        }
        let mut passes = Vec::from_iter((!is_one_pass).then(|| pass(Phase::All, false, false)));
        passes.push(pass(Phase::All, true, counts));
        let is_whole = self.band.pixels == view.viewport;
        passes.extend(
            (tests_occlusion && counts && is_whole).then(|| pass(Phase::OnlyCounted, false, false)),
        );
        passes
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
        let totals = frame.view.totals(&frame.list);
        let rounds: Vec<_> = (self
            .passes(pipelines.build_pyramid.is_some(), purpose)
            .into_iter())
        .flat_map(|(phase, pass)| pass.over(totals.clusters).map(move |round| (phase, round)))
        .map(|(phase, round)| (phase, round, uniforms.push(&round)))
        .collect();
        uniforms.write_buffer(&gpu.device, &gpu.queue);
        let counting = rounds
            .iter()
            .max_by_key(|(_, round, _)| round.counts_triangles);
        let (Some(&(.., counting_offset)), Some(uniforms)) = (counting, uniforms.binding()) else {
            return;
        };

        let depth_test = [uniforms, band.visibility.binding(), band.overdraw.binding()];
        let work = [
            self.counters,
            &queues.queued,
            &queues.lengths,
            &queues.clusters,
            &queues.instance_survives,
            &band.occlusion,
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
        .dispatch_workgroups(totals.draws.div_ceil(GROUP_SIZE), 1, 1);
        for (phase, round, offset) in rounds {
            if let (Phase::Tested | Phase::OnlyCounted, 0, Some(pipeline)) =
                (phase, round.first_link, &pipelines.build_pyramid)
            {
                build_pyramid(encoder, gpu, pipeline, band);
            }
            queues.reset(encoder, round.first_link);
            begin(
                encoder,
                "glassbox_cull_clusters",
                &pipelines.cull_clusters,
                offset,
            )
            .dispatch_workgroups(round.link_count.div_ceil(GROUP_SIZE), 1, 1);
            if phase == Phase::OnlyCounted {
                continue;
            }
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
