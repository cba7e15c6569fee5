//! A question goes to a kernel at the start of a buffer, and the answer comes back in the same buffer.

use crate::readback::{Source, read_back};
use bevy::{
    prelude::*,
    render::{
        render_resource::{
            encase::{StorageBuffer, internal::CreateFrom},
            *,
        },
        renderer::RenderContext,
    },
};
use glassbox_render::internals::{Gpu, ResizingBuffer};

/// A storage buffer for one frame.
pub(crate) struct Sheet {
    buffer: ResizingBuffer,
    words: u64,
}

impl Sheet {
    /// It starts with `question`, and is zero from there on.
    pub fn new(gpu: &Gpu, question: &[u32], words: u64) -> Self {
        let mut buffer = ResizingBuffer::new(&gpu.device, "glassbox_probe", BufferUsages::STORAGE);
        buffer.fit(&gpu.device, 4 * words);
        gpu.queue
            .write_buffer(&buffer, 0, bytemuck::cast_slice(question));
        Self { buffer, words }
    }

    pub fn binding(&self) -> BindingResource<'_> {
        self.buffer.binding()
    }

    /// To [`read_back`] together with others.
    pub fn source(&self) -> Source<'_> {
        Source {
            buffer: &self.buffer,
            words: self.words,
        }
    }

    /// A [`read_back`] of this alone.
    pub fn read_back(
        &self,
        context: &mut RenderContext,
        done: impl FnOnce(Vec<u32>) + Send + 'static,
    ) {
        read_back(context, &[self.source()], |mut parts| done(parts.remove(0)));
    }
}

pub(crate) fn dispatch(
    encoder: &mut CommandEncoder,
    pipeline: &ComputePipeline,
    bind_group: &BindGroup,
    groups: UVec2,
) {
    let mut pass = encoder.begin_compute_pass(&ComputePassDescriptor {
        label: Some("glassbox_probe"),
        timestamp_writes: None,
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &**bind_group, &[]);
    pass.dispatch_workgroups(groups.x, groups.y, 1);
}

pub(crate) fn size_in_words<T: ShaderType>() -> usize {
    T::min_size().get() as usize / 4
}

/// The array of `T` that `words` holds.
pub(crate) fn records<T: ShaderType + CreateFrom>(words: &[u32]) -> impl Iterator<Item = T> {
    (words.chunks_exact(size_in_words::<T>())).filter_map(|words| {
        StorageBuffer::new(bytemuck::cast_slice::<_, u8>(words))
            .create()
            .ok()
    })
}
