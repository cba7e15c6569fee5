use super::order::{STRIP, SampleOrder};
use crate::{gpu::ResizingBuffer, shade::bins::BinBuffers, view::View};
use bevy::{
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
};

/// Some rows of a view, with their part of the visibility buffer.
///
/// A view is one band, unless its visibility buffer is larger than the adapter can bind at once
/// (4K at 4 samples takes 253 MiB, and the limit may be 128). Each band is rasterized in turn.
pub struct Band {
    /// Of the view's raster grid.
    pub pixels: URect,
    /// The pixels of the render target that show them.
    pub(crate) output: URect,
    /// For each sample, the winner's id and its depth: see `depth/visibility.wgsl`.
    pub visibility: ResizingBuffer,
    /// If the view counts, a `u32` for each sample: the fragments made there.
    pub overdraw: ResizingBuffer,
    /// See `cull/pyramid.wgsl`.
    pub occlusion: ResizingBuffer,
    pub(crate) view_uniform: ResizingBuffer,
    pub(crate) bins: BinBuffers,
}

impl Band {
    /// Bytes of the visibility buffer for one sample.
    pub const SAMPLE_SIZE: u64 = 8;

    pub(crate) fn new(device: &RenderDevice) -> Self {
        Self {
            pixels: URect::EMPTY,
            output: URect::EMPTY,
            visibility: ResizingBuffer::new(device, "glassbox_visibility", BufferUsages::STORAGE),
            overdraw: ResizingBuffer::new(device, "glassbox_overdraw", BufferUsages::STORAGE),
            occlusion: ResizingBuffer::new(device, "glassbox_occlusion", BufferUsages::STORAGE),
            view_uniform: ResizingBuffer::new(device, "glassbox_view", BufferUsages::UNIFORM),
            bins: BinBuffers::new(device),
        }
    }

    /// The bit of an entry of `overdraw` that is set where a fragment fights with the winner.
    pub const FIGHTS: u32 = 1 << 31;

    /// Of `visibility` and `overdraw`.
    pub fn order(&self, view: &View) -> SampleOrder {
        SampleOrder {
            pixels: self.pixels,
            samples: view.samples,
        }
    }

    /// Cuts a view into as few bands as the adapter allows.
    pub(crate) fn rects(view: &View, limits: &WgpuLimits) -> Vec<URect> {
        let viewport = view.viewport;
        let strip = u64::from(STRIP * viewport.width() * view.samples) * Self::SAMPLE_SIZE;
        let most = limits
            .max_buffer_size
            .min(limits.max_storage_buffer_binding_size);
        let rows = STRIP * (most / strip).clamp(1, viewport.height().into()) as u32;
        (viewport.min.y..viewport.max.y)
            .step_by(rows as usize)
            .map(|top| {
                URect::new(
                    viewport.min.x,
                    top,
                    viewport.max.x,
                    viewport.max.y.min(top + rows),
                )
            })
            .collect()
    }

    pub(crate) fn place(&mut self, view: &View, pixels: URect) {
        let output = view.output;
        let first_row_from = |grid_row| {
            let shows = |&row: &u32| view.grid_pixel(uvec2(output.min.x, row)).y >= grid_row;
            (output.min.y..output.max.y)
                .find(shows)
                .unwrap_or(output.max.y)
        };
        self.pixels = pixels;
        self.output = URect::new(
            output.min.x,
            first_row_from(pixels.min.y),
            output.max.x,
            first_row_from(pixels.max.y),
        );
    }
}

/// Gives `pass` a viewport, and keeps it to `scissor`.
pub fn confine(pass: &mut wgpu::RenderPass, viewport: URect, scissor: URect) {
    let viewport = viewport.as_rect();
    pass.set_viewport(
        viewport.min.x,
        viewport.min.y,
        viewport.width(),
        viewport.height(),
        0.0,
        1.0,
    );
    pass.set_scissor_rect(
        scissor.min.x,
        scissor.min.y,
        scissor.width(),
        scissor.height(),
    );
}
