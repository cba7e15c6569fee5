//! The buffers of `work.wgsl`, which every round of a frame uses in turn.

use super::rounds::{MAX_GROUPS, round_of};
use crate::{
    RasterMode,
    assembly::{clusters::CLUSTER_SIZE, draw_list::DrawList, records::DrawFlags},
    gpu::{Gpu, ResizingBuffer},
    view::View,
};
use bevy::render::{render_resource::*, renderer::RenderDevice};

/// A `Dispatch` or a `DrawCall`.
type Arguments = [u32; 4];

/// A queue, by its place in `Lengths`.
#[derive(Clone, Copy)]
pub(crate) enum Queue {
    Clusters,
    Medium,
    Huge,
    Strokes,
    Whole,
    Clipped,
    /// That of the first bin. The others follow.
    Masked,
}

impl Queue {
    /// Where the arguments are of the queue `later` places after this one.
    pub fn offset(self, later: usize) -> u64 {
        ((self as usize + later) * size_of::<Arguments>()) as u64
    }
}

pub(crate) struct Queues {
    pub queued: ResizingBuffer,
    pub lengths: ResizingBuffer,
    pub clusters: ResizingBuffer,
    pub instance_survives: ResizingBuffer,
    /// A copy of `lengths`: a dispatch may not write the buffer that holds its own arguments.
    pub arguments: ResizingBuffer,
    /// `lengths` as each round starts.
    empty_lengths: ResizingBuffer,
    lengths_size: u64,
    /// The most triangles that any round has, or more.
    pub capacity: u32,
}

impl Queues {
    pub fn new(device: &RenderDevice) -> Self {
        let storage = |label| ResizingBuffer::new(device, label, BufferUsages::STORAGE);
        Self {
            queued: storage("glassbox_queued_triangles"),
            lengths: storage("glassbox_queue_lengths"),
            clusters: storage("glassbox_clusters"),
            instance_survives: storage("glassbox_instance_survives"),
            arguments: ResizingBuffer::new(device, "glassbox_arguments", BufferUsages::INDIRECT),
            empty_lengths: storage("glassbox_empty_lengths"),
            lengths_size: 0,
            capacity: 0,
        }
    }

    pub fn fit(&mut self, gpu: &Gpu, view: &View, list: &DrawList) {
        let totals = view.totals(list);
        let clusters = totals.clusters.min(MAX_GROUPS);
        let triangles = totals
            .triangles
            .min(u64::from(clusters) * CLUSTER_SIZE as u64) as u32;
        // Powers of two, so that a growing scene does not make new buffers in every frame.
        self.capacity = triangles.next_power_of_two();
        let has_strokes = totals.flags.intersects(DrawFlags::STROKES)
            || view.stages.raster.mode != RasterMode::Fill;
        let first_masked = self.capacity * (1 + u32::from(has_strokes));
        let masked_bins = if list.masked.is_empty() {
            1
        } else {
            list.bins.len() as u32
        };

        let mut empty: Vec<Arguments> = Vec::new();
        for round in 0..=round_of(totals.clusters) {
            empty.extend([[0, 1, 1, 0]; Queue::Whole as usize]);
            empty.extend([[0, 1, 0, 0]; 2]);
            let mut next = first_masked;
            for bin in 0..masked_bins {
                empty.push([0, 1, 3 * next, 0]);
                next += list.masked.get(&(round, bin)).unwrap_or(&0);
            }
        }
        self.empty_lengths.write(gpu, bytemuck::cast_slice(&empty));
        self.lengths_size = Queue::Masked.offset(masked_bins as usize);

        let queued = first_masked
            + if list.masked.is_empty() {
                0
            } else {
                self.capacity
            };
        for (buffer, bytes) in [
            (&mut self.queued, 4 * u64::from(queued)),
            (
                &mut self.clusters,
                4 * u64::from(clusters.next_power_of_two()),
            ),
            (
                &mut self.instance_survives,
                4 * u64::from(totals.draws.next_power_of_two()),
            ),
            (&mut self.lengths, self.lengths_size),
            (&mut self.arguments, self.lengths_size),
        ] {
            buffer.fit(&gpu.device, bytes);
        }
    }

    /// Empties the queues for the round that starts at `first_link`.
    pub fn reset(&self, encoder: &mut CommandEncoder, first_link: u32) {
        let offset = u64::from(round_of(first_link)) * self.lengths_size;
        encoder.copy_buffer_to_buffer(
            &self.empty_lengths,
            offset,
            &self.lengths,
            0,
            self.lengths_size,
        );
    }

    /// Makes what has been pushed so far the arguments of the passes to come.
    pub fn publish(&self, encoder: &mut CommandEncoder) {
        encoder.copy_buffer_to_buffer(&self.lengths, 0, &self.arguments, 0, self.lengths_size);
    }
}
