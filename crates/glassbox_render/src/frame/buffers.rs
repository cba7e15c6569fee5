//! Sizes and fills each view's buffers.

use super::{Band, Frame, Frames};
use crate::{
    cull::occlusion,
    gpu::{Gpu, ResizingBuffer, unused_target},
    present,
    raster::{counter::Counter, queues::Queues},
    shade::{
        bins::{Bin, Call, TileGrid},
        lights::LightingUniform,
    },
    vertex::{poses::Poses, transforms::Transforms},
    view::{
        Role,
        uniform::{Addresses, ViewUniform},
    },
};
use bevy::{
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    image::ToExtents,
    platform::collections::{HashMap, HashSet},
    prelude::*,
    render::{render_resource::*, texture::TextureCache},
};

pub(super) struct FrameBuffers {
    pub bands: Vec<Band>,
    pub queues: Queues,
    pub counters: ResizingBuffer,
    pub lighting: ResizingBuffer,
    /// A uniform for each that a bin has.
    pub calls: HashMap<Call, ResizingBuffer>,
    pub unused_target: TextureView,
    pub preview: Option<PreviewTargets>,
}

/// What a preview is drawn into, in the place of the camera's own textures.
pub(super) struct PreviewTargets {
    pub depth: TextureView,
    /// With more than one sample, resolved into `color`.
    pub multisampled: Option<TextureView>,
    pub color: TextureView,
    /// If the present stage changes anything.
    pub presented: Option<TextureView>,
}

impl FrameBuffers {
    /// Keeps the buffers of `last` that still fit, and shares the large ones with `lender`.
    fn new(
        mut last: Option<Self>,
        lender: Option<&Self>,
        gpu: &Gpu,
        textures: &mut TextureCache,
        frame: &Frame,
        addresses: Addresses,
    ) -> Self {
        let Frame { view, list, .. } = frame;
        let device = &*gpu.device;
        let has_visibility = view.role != Role::Listing && !view.is_direct(list);
        let mut calls = last
            .as_mut()
            .map_or_else(default, |last| std::mem::take(&mut last.calls));
        let wanted = HashSet::<_>::from_iter(list.bins.iter().map(Bin::call));
        calls.retain(|call, _| wanted.contains(call));
        for call in wanted {
            calls
                .entry(call)
                .or_insert_with(|| ResizingBuffer::uniform(gpu, "glassbox_call", &call));
        }
        let (mut bands, mut queues, mut counters, mut lighting) = match last {
            Some(last) => (last.bands, last.queues, last.counters, last.lighting),
            None => (
                Vec::new(),
                Queues::new(device),
                ResizingBuffer::new(device, "glassbox_counters", BufferUsages::STORAGE),
                ResizingBuffer::new(device, "glassbox_lighting", BufferUsages::UNIFORM),
            ),
        };
        if let Some(lender) = lender {
            queues.queued = lender.queues.queued.clone();
        }
        queues.fit(gpu, view, list);
        counters.fit(device, 4 * Counter::COUNT as u64);
        lighting.write_struct(gpu, &LightingUniform::new(view));

        let rects = Band::rects(view, &device.limits());
        bands.resize_with(rects.len(), || Band::new(device));
        for (band, lent) in bands
            .iter_mut()
            .zip(lender.map_or(&[][..], |lender| &lender.bands))
        {
            band.visibility = lent.visibility.clone();
        }
        for (band, pixels) in bands.iter_mut().zip(rects) {
            band.place(view, pixels);
            band.occlusion.fit(
                device,
                occlusion::buffer_size(band, list.submitted.clusters),
            );
            let samples = band.order(view).capacity() * u64::from(has_visibility);
            band.visibility.fit(device, samples * Band::SAMPLE_SIZE);
            band.overdraw
                .fit(device, if view.probes.counts { 4 * samples } else { 0 });
            let tiles = TileGrid::new(band.output.size(), list.bins.len());
            let layers = if view.overlaid.is_empty() {
                1
            } else {
                view.samples
            };
            band.bins.reset(gpu, tiles, list.bins.len(), layers);
            let uniform = ViewUniform::new(view, list, band, tiles, addresses);
            band.view_uniform.write_struct(gpu, &uniform);
        }

        let mut texture = |label, size: UVec2, sample_count, format| {
            let descriptor = TextureDescriptor {
                label: Some(label),
                size: size.to_extents(),
                mip_level_count: 1,
                sample_count,
                dimension: TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            };
            textures.get(device, descriptor).default_view
        };
        let unused_target = texture(
            "glassbox_unused_target",
            view.viewport.max,
            view.samples,
            unused_target::FORMAT,
        );
        let preview = (view.role == Role::Preview).then(|| {
            let mut target =
                |samples, format| texture("glassbox_preview", view.output.max, samples, format);
            let format = view.bevy_key.target_format();
            PreviewTargets {
                depth: target(view.samples, CORE_3D_DEPTH_FORMAT),
                multisampled: (view.samples > 1).then(|| target(view.samples, format)),
                color: target(1, format),
                presented: present::drawing(view).map(|_| target(1, format)),
            }
        });
        Self {
            bands,
            queues,
            counters,
            lighting,
            calls,
            unused_target,
            preview,
        }
    }
}

pub(crate) fn size_buffers(
    mut frames: ResMut<Frames>,
    (transforms, poses): (Res<Transforms>, Res<Poses>),
    gpu: Gpu,
    mut textures: ResMut<TextureCache>,
) {
    let addresses = (transforms.addresses().zip(poses.addresses()))
        .map(|(transforms, poses)| Addresses { transforms, poses });
    let mut size = |frame: &mut Frame, lender: Option<&FrameBuffers>| {
        let last = frame.buffers.take();
        frame.buffers = (addresses
            .filter(|_| frame.pipelines.is_some() && frame.list.measured.draws > 0))
        .map(|addresses| FrameBuffers::new(last, lender, &gpu, &mut textures, frame, addresses));
    };
    frames.values_mut().for_each(|frame| size(frame, None));
    // Cascades are drawn one after another, and nothing reads their buffers later.
    let mut lender = None;
    for frame in frames.shadows.values_mut() {
        size(frame, lender);
        lender = lender.or(frame.buffers.as_ref());
    }
}
