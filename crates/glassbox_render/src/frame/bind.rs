//! Sizes each view's buffers, and binds them.

use super::{Band, Frame, Frames};
use crate::{
    depth::ResolveLayout,
    gpu::ResizingBuffer,
    heap::Heap,
    raster::{self, RasterPass, counter::Counter, pipelines::RasterLayouts, rounds::Queues},
    shade::{ShadeLayout, bins::TileGrid},
    vertex::Transforms,
    view::uniform::ViewUniform,
};
use bevy::{
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        texture::TextureCache,
    },
};

/// Kept from frame to frame.
pub(super) struct FrameBuffers {
    pub bands: Vec<Band>,
    pub queues: Queues,
    pub counters: ResizingBuffer,
    lights: ResizingBuffer,
}

/// Made for one frame.
pub(super) struct FramePasses {
    pub bands: Vec<BandPasses>,
    pub unused_target: TextureView,
}

pub(super) struct BandPasses {
    pub raster: Option<RasterPass>,
    pub resolve: BindGroup,
    pub shade: BindGroup,
}

impl FrameBuffers {
    fn new(device: &RenderDevice) -> Self {
        let mut counters = ResizingBuffer::new(device, "glassbox_counters", BufferUsages::STORAGE);
        counters.fit(device, 4 * Counter::COUNT as u64);
        Self {
            bands: Vec::new(),
            queues: Queues::new(device),
            counters,
            lights: ResizingBuffer::new(device, "glassbox_lights", BufferUsages::UNIFORM),
        }
    }

    fn prepare(
        &mut self,
        device: &RenderDevice,
        queue: &RenderQueue,
        frame: &Frame,
        transforms: u32,
    ) {
        let Frame { view, list, .. } = frame;
        self.queues.fit(device, list);
        self.lights.write_uniform(device, queue, &view.lights);

        let rects = Band::rects(view, &device.limits());
        self.bands.resize_with(rects.len(), || Band::new(device));
        for (band, pixels) in self.bands.iter_mut().zip(rects) {
            band.pixels = pixels;
            let samples = band.sample_count(view);
            band.visibility.fit(device, samples * Band::SAMPLE_SIZE);
            band.overdraw
                .fit(device, if view.instrumented { 4 * samples } else { 0 });
            let tiles = TileGrid::new(pixels.size(), list.bins.len());
            band.bins.reset(device, queue, tiles, list.bins.len());
            let uniform = ViewUniform::new(view, pixels, tiles, list.tables, transforms);
            band.view_uniform.write_uniform(device, queue, &uniform);
        }
    }
}

pub(crate) fn bind_frames(
    mut frames: ResMut<Frames>,
    (device, queue, cache): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
    (heap, transforms): (Res<Heap>, Res<Transforms>),
    (raster, resolve, shade): (Res<RasterLayouts>, Res<ResolveLayout>, Res<ShadeLayout>),
    mut textures: ResMut<TextureCache>,
) {
    let gpu = (&*device, &*cache, &*heap);
    for frame in frames.values_mut() {
        frame.passes = None;
        let (Some(_), Some(transforms)) = (&frame.pipelines, transforms.address()) else {
            frame.buffers = None;
            continue;
        };
        let mut buffers = (frame.buffers.take()).unwrap_or_else(|| FrameBuffers::new(&device));
        buffers.prepare(&device, &queue, frame, transforms);

        let work = (&buffers.queues, &buffers.counters);
        let bands = (buffers.bands.iter())
            .map(|band| BandPasses {
                raster: RasterPass::new(gpu, &queue, &raster, (frame, band), work),
                resolve: resolve.bind(gpu, band),
                shade: shade.bind(gpu, band, &buffers.lights),
            })
            .collect();
        frame.passes = Some(FramePasses {
            bands,
            unused_target: raster::unused_target(gpu, &mut textures, frame),
        });
        frame.buffers = Some(buffers);
    }
}
