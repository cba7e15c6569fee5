//! Records a view's passes. Each does nothing if the view has nothing to draw.

use super::{
    Frame,
    bind::{FrameBuffers, FramePasses},
    plan::FramePipelines,
};
use crate::shade::bins::{Bin, BinBuffers};
use bevy::{prelude::*, render::render_resource::*};

impl Frame {
    fn ready(&self) -> Option<(&FramePipelines, &FrameBuffers, &FramePasses)> {
        Some((
            self.pipelines.as_ref()?,
            self.buffers.as_ref()?,
            self.passes.as_ref()?,
        ))
    }

    /// Culls and rasterizes into the visibility buffer.
    pub(crate) fn rasterize(&self, encoder: &mut CommandEncoder) {
        let Some((pipelines, buffers, passes)) = self.ready() else {
            return;
        };
        encoder.clear_buffer(&buffers.counters, 0, None);
        for (band, band_passes) in buffers.bands.iter().zip(&passes.bands) {
            encoder.clear_buffer(&band.visibility, 0, None);
            encoder.clear_buffer(&band.overdraw, 0, None);
            if let Some(raster) = &band_passes.raster {
                let target = &passes.unused_target;
                raster.record(
                    encoder,
                    &pipelines.raster,
                    (self, band),
                    &buffers.queues,
                    target,
                );
            }
        }
    }

    /// Writes the depth attachment, and sorts the screen's tiles into the shading bins.
    pub(crate) fn resolve_depth<'a>(
        &self,
        encoder: &mut CommandEncoder,
        attachment: impl FnOnce() -> RenderPassDepthStencilAttachment<'a>,
    ) {
        let Some((pipelines, buffers, passes)) = self.ready() else {
            return;
        };
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("glassbox_resolve_depth"),
            depth_stencil_attachment: Some(attachment()),
            ..default()
        });
        pass.set_pipeline(&pipelines.resolve);
        for (band, band_passes) in buffers.bands.iter().zip(&passes.bands) {
            band.confine(&mut pass, &self.view);
            pass.set_bind_group(0, &*band_passes.resolve, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    /// Shades every bin. `bind` is given the bin and our bind group; it sets that and any others
    /// that the bin needs, and says whether it could.
    pub(crate) fn shade<'a>(
        &self,
        encoder: &mut CommandEncoder,
        attachment: impl FnOnce() -> RenderPassColorAttachment<'a>,
        bind: impl Fn(&mut wgpu::RenderPass, &Bin, &BindGroup) -> bool,
    ) {
        let Some((pipelines, buffers, passes)) = self.ready() else {
            return;
        };
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("glassbox_shade"),
            color_attachments: &[Some(attachment())],
            ..default()
        });
        for (band, band_passes) in buffers.bands.iter().zip(&passes.bands) {
            band.confine(&mut pass, &self.view);
            for (index, (bin, pipeline)) in self.list.bins.iter().zip(&pipelines.shade).enumerate()
            {
                if let Some(pipeline) = pipeline
                    && bind(&mut pass, bin, &band_passes.shade)
                {
                    pass.set_pipeline(pipeline);
                    pass.draw_indirect(&band.bins.draws, BinBuffers::offset(index));
                }
            }
        }
    }
}
