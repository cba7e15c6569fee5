use bevy::render::{
    render_resource::{BufferDescriptor, BufferUsages, MapMode},
    renderer::RenderContext,
};
use glassbox_render::internals::{Band, View};
use std::sync::{Arc, Mutex, PoisonError};

/// The first words of a buffer.
pub(crate) struct Source<'a> {
    pub buffer: &'a wgpu::Buffer,
    pub words: u64,
}

impl<'a> Source<'a> {
    /// An id and a depth for each sample of the band.
    pub fn visibility(band: &'a Band, view: &View) -> Self {
        Self {
            buffer: &band.visibility,
            words: band.order(view).capacity() * Band::SAMPLE_SIZE / 4,
        }
    }
}

/// Calls `done` with a copy of each source, once the GPU has run this frame. Nothing waits. If the
/// device is lost, `done` is never called.
pub(crate) fn read_back(
    context: &mut RenderContext,
    sources: &[Source],
    done: impl FnOnce(Vec<Vec<u32>>) + Send + 'static,
) {
    // A staging buffer to each source, as together they may be larger than a buffer can be.
    let gathered = Arc::new(Mutex::new((vec![None; sources.len()], Some(done))));
    for (index, &Source { buffer, words }) in sources.iter().enumerate() {
        let staging = (context.render_device().wgpu_device()).create_buffer(&BufferDescriptor {
            label: Some("glassbox_readback"),
            size: 4 * words,
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let encoder = context.command_encoder();
        encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, 4 * words);

        let (gathered, mapped) = (gathered.clone(), staging.clone());
        encoder.map_buffer_on_submit(&staging, MapMode::Read, .., move |result| {
            if result.is_err() {
                return;
            }
            let (parts, done) = &mut *gathered.lock().unwrap_or_else(PoisonError::into_inner);
            parts[index] = Some(bytemuck::cast_slice(&mapped.get_mapped_range(..)).to_vec());
            if let Some(done) = done.take_if(|_| parts.iter().all(Option::is_some)) {
                done(parts.drain(..).flatten().collect());
            }
        });
    }
}
