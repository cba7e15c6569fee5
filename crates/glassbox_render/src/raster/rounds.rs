//! A frame's clusters go through the rasterizer in rounds. A round is few enough of them for one
//! dispatch, and for queues that hold every triangle in it, so that nothing can overflow.

use crate::{
    assembly::{clusters::CLUSTER_SIZE, draw_list::DrawList},
    gpu::ResizingBuffer,
};
use bevy::render::{render_resource::*, renderer::RenderDevice};

/// The most workgroups along one side of a dispatch, on any adapter.
pub(crate) const MAX_GROUPS: u32 = 65_535;

/// `Round` in `rounds.wgsl`.
#[derive(ShaderType, Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct RoundUniform {
    first_link: u32,
    pub link_count: u32,
    /// 0 on the first of the two passes that adapters without 64-bit atomics make.
    writes_ids: u32,
    /// 0 where the same triangles are counted in another pass or band.
    counts_triangles: u32,
}

/// The rounds that fill one band. If it `counts` at all, the last one does.
pub(crate) fn rounds(links: u32, passes: u32, counts: bool) -> impl Iterator<Item = RoundUniform> {
    (1..=passes).flat_map(move |pass| {
        (0..links)
            .step_by(MAX_GROUPS as usize)
            .map(move |first_link| RoundUniform {
                first_link,
                link_count: (links - first_link).min(MAX_GROUPS),
                writes_ids: (pass == passes).into(),
                counts_triangles: (pass == passes && counts).into(),
            })
    })
}

/// The buffers of `work.wgsl`, which every round of a frame uses in turn.
pub(crate) struct Queues {
    pub large_triangles: ResizingBuffer,
    pub lengths: ResizingBuffer,
    pub clusters: ResizingBuffer,
    pub instance_survives: ResizingBuffer,
    /// A copy of `lengths`: a dispatch may not write the buffer that holds its own arguments.
    pub arguments: ResizingBuffer,
}

impl Queues {
    // Where each queue's indirect arguments are in `Lengths`.
    pub const CLUSTERS: u64 = 0;
    pub const MEDIUM: u64 = 16;
    pub const HUGE: u64 = 32;
    pub const WHOLE: u64 = 48;
    pub const CLIPPED: u64 = 64;
    const LENGTHS_SIZE: u64 = 80;

    pub fn new(device: &RenderDevice) -> Self {
        let storage = |label| ResizingBuffer::new(device, label, BufferUsages::STORAGE);
        let mut queues = Self {
            large_triangles: storage("glassbox_large_triangles"),
            lengths: storage("glassbox_queue_lengths"),
            clusters: storage("glassbox_clusters"),
            instance_survives: storage("glassbox_instance_survives"),
            arguments: ResizingBuffer::new(device, "glassbox_arguments", BufferUsages::INDIRECT),
        };
        queues.lengths.fit(device, Self::LENGTHS_SIZE);
        queues.arguments.fit(device, Self::LENGTHS_SIZE);
        queues
    }

    pub fn fit(&mut self, device: &RenderDevice, list: &DrawList) {
        let clusters = list.submitted.clusters.min(MAX_GROUPS.into());
        let triangles = list.submitted.triangles.min(clusters * CLUSTER_SIZE as u64);
        // Powers of two, so that a growing scene does not make new buffers in every frame.
        let words = |count: u64| 4 * count.next_power_of_two();
        self.large_triangles.fit(device, words(triangles));
        self.clusters.fit(device, words(clusters));
        self.instance_survives
            .fit(device, words(list.draws.len() as u64));
    }

    /// Makes what has been pushed so far the arguments of the passes to come.
    pub fn publish(&self, encoder: &mut CommandEncoder) {
        encoder.copy_buffer_to_buffer(&self.lengths, 0, &self.arguments, 0, Self::LENGTHS_SIZE);
    }
}
