//! Records a view's passes. Each does nothing if the view does not have it.

use super::{
    Frame,
    buffers::FrameBuffers,
    confine,
    pipelines::{FramePipelines, Path, UseWinners},
};
use crate::{
    bridge::bevy_material::{MaterialBinder, MaterialUse},
    depth,
    gpu::Gpu,
    present,
    raster::pass::{Purpose, RasterPass},
    shade::{
        ShadeGroups,
        bins::{Bin, BinBuffers},
    },
};
use bevy::{prelude::*, render::render_resource::*};

impl Frame {
    fn ready(&self) -> Option<(&Path, &FrameBuffers)> {
        Some((&self.pipelines.as_ref()?.path, self.buffers.as_ref()?))
    }

    /// Culls and rasterizes into the visibility buffer. An outside view needs no `materials`.
    pub fn rasterize(
        &self,
        encoder: &mut CommandEncoder,
        gpu: &Gpu,
        materials: Option<&MaterialBinder>,
    ) {
        let Some((Path::Visibility(pipelines, _), buffers)) = self.ready() else {
            return;
        };
        encoder.clear_buffer(&buffers.counters, 0, None);
        for band in &buffers.bands {
            encoder.clear_buffer(&band.visibility, 0, None);
            encoder.clear_buffer(&band.overdraw, 0, None);
            let pass = RasterPass {
                gpu,
                frame: self,
                band,
                queues: &buffers.queues,
                counters: &buffers.counters,
                unused_target: &buffers.unused_target,
                materials,
            };
            pass.record(encoder, &pipelines.raster, Purpose::FindWinners);
            if let Some(restore) = &pipelines.restore {
                depth::restore(encoder, gpu, restore, &self.view, band);
            }
            if let Some(fights) = &pipelines.fights {
                pass.record(encoder, fights, Purpose::MarkFights);
            }
        }
    }

    /// Writes the depth attachment, and sorts the screen's tiles into the shading bins.
    pub(crate) fn resolve_depth<'a>(
        &'a self,
        encoder: &mut CommandEncoder,
        gpu: &Gpu,
        attachment: impl FnOnce() -> RenderPassDepthStencilAttachment<'a>,
    ) {
        let Some((
            path @ (Path::Direct(_) | Path::Visibility(_, UseWinners::Bins { .. })),
            buffers,
        )) = self.ready()
        else {
            return;
        };
        let preview = buffers
            .preview
            .as_ref()
            .map(|preview| RenderPassDepthStencilAttachment {
                view: &preview.depth,
                depth_ops: Some(Operations {
                    load: LoadOp::Clear(0.0),
                    store: StoreOp::Discard,
                }),
                stencil_ops: None,
            });
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("glassbox_resolve_depth"),
            depth_stencil_attachment: Some(preview.unwrap_or_else(attachment)),
            ..default()
        });
        let Path::Visibility(_, UseWinners::Bins { resolve, .. }) = path else {
            return self.draw_direct(&mut pass, gpu, None);
        };
        pass.set_pipeline(resolve);
        for band in &buffers.bands {
            confine(&mut pass, self.view.output, band.output);
            pass.set_bind_group(0, &*depth::bind_resolve(gpu, band), &[]);
            pass.draw(0..3, 0..1);
        }
    }

    /// Writes normals and motion vectors.
    pub(crate) fn prepass<'a>(
        &self,
        encoder: &mut CommandEncoder,
        materials: &MaterialBinder,
        attachments: impl FnOnce() -> [Option<RenderPassColorAttachment<'a>>; 2],
    ) {
        if let Some((Path::Visibility(_, UseWinners::Bins { prepass, .. }), buffers)) = self.ready()
            && !prepass.is_empty()
        {
            let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
                label: Some("glassbox_prepass"),
                color_attachments: &attachments(),
                ..default()
            });
            self.draw_bins(&mut pass, buffers, prepass, materials, Bin::textures);
        }
    }

    /// Colours every bin. A preview is drawn over `clear_color`, and not into `attachment`.
    pub(crate) fn shade<'a>(
        &'a self,
        encoder: &mut CommandEncoder,
        materials: &MaterialBinder,
        clear_color: LinearRgba,
        attachment: impl FnOnce() -> RenderPassColorAttachment<'a>,
        depth: impl FnOnce() -> RenderPassDepthStencilAttachment<'a>,
    ) {
        let Some((path, buffers)) = self.ready() else {
            return;
        };
        let (bins, has_depth) = match path {
            Path::Direct(_) => (&[][..], true),
            Path::Visibility(_, UseWinners::OnlyBin(bin)) => (std::slice::from_ref(bin), true),
            Path::Visibility(_, UseWinners::Bins { shade, .. }) => {
                (&shade[..], self.view.averages_samples)
            }
            _ if buffers.preview.is_some() => (&[][..], false),
            _ => return,
        };
        let attachment = match &buffers.preview {
            Some(preview) => RenderPassColorAttachment {
                view: preview.multisampled.as_ref().unwrap_or(&preview.color),
                depth_slice: None,
                resolve_target: preview.multisampled.is_some().then_some(&preview.color),
                ops: Operations {
                    load: LoadOp::Clear(clear_color.into()),
                    store: StoreOp::Store,
                },
            },
            None => attachment(),
        };
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("glassbox_shade"),
            color_attachments: &[Some(attachment)],
            depth_stencil_attachment: has_depth.then(depth),
            ..default()
        });
        self.draw_direct(&mut pass, materials.gpu, Some(materials));
        self.draw_bins(&mut pass, buffers, bins, materials, |bin| {
            bin.for_shading(&self.view)
        });
        drop(pass);
        if let Some(preview) = &buffers.preview
            && let Some(presented) = &preview.presented
        {
            self.present(encoder, materials.gpu, || [&preview.color, presented]);
        }
    }

    /// The depth of a direct frame, or with `materials` its colour.
    fn draw_direct(
        &self,
        pass: &mut wgpu::RenderPass,
        gpu: &Gpu,
        materials: Option<&MaterialBinder>,
    ) {
        let Some((Path::Direct(pipelines), buffers)) = self.ready() else {
            return;
        };
        let mut groups =
            ShadeGroups::new(gpu, &buffers.bands[0], &buffers.lighting, &buffers.calls);
        confine(pass, self.view.output, self.view.scissor());
        for &(index, [ref depth, ref color]) in pipelines {
            let draw = &self.list.draws[index as usize];
            let bin = &self.list.bins[draw.bin as usize];
            match materials {
                None => pass.set_bind_group(0, &**groups.of(bin), &[]),
                Some(materials)
                    if materials.bind(
                        pass,
                        bin,
                        bin.for_shading(&self.view),
                        groups.of(bin),
                        &[],
                    ) => {}
                Some(_) => continue,
            }
            pass.set_pipeline(if materials.is_some() { color } else { depth });
            pass.draw(0..3 * draw.triangle_count, index..index + 1);
        }
    }

    fn draw_bins(
        &self,
        pass: &mut wgpu::RenderPass,
        buffers: &FrameBuffers,
        pipelines: &[Option<RenderPipeline>],
        materials: &MaterialBinder,
        use_of: impl Fn(&Bin) -> Option<MaterialUse>,
    ) {
        let is_only_bin = matches!(
            self.ready(),
            Some((Path::Visibility(_, UseWinners::OnlyBin(_)), _))
        );
        for band in &buffers.bands {
            let mut groups =
                ShadeGroups::new(materials.gpu, band, &buffers.lighting, &buffers.calls);
            confine(pass, self.view.output, band.output);
            for (index, (bin, pipeline)) in self.list.bins.iter().zip(pipelines).enumerate() {
                if let Some(pipeline) = pipeline
                    && materials.bind(pass, bin, use_of(bin), groups.of(bin), &[])
                {
                    pass.set_pipeline(pipeline);
                    if is_only_bin {
                        pass.draw(0..3, 0..1);
                    } else {
                        pass.draw_indirect(&band.bins.draws, BinBuffers::offset(index));
                    }
                }
            }
        }
    }

    /// Rounds the picture from the first of two textures into the second.
    pub(crate) fn present<'a>(
        &self,
        encoder: &mut CommandEncoder,
        gpu: &Gpu,
        textures: impl FnOnce() -> [&'a TextureView; 2],
    ) {
        if let Some(FramePipelines {
            present: Some(pipeline),
            ..
        }) = &self.pipelines
        {
            present::record(encoder, gpu, pipeline, &self.view, textures());
        }
    }
}
