use super::queues::Queue;
use crate::{
    Rasterizer,
    assembly::{draw_list::DrawList, records::DrawFlags},
    cull::occlusion::BUILD_PYRAMID,
    gpu::{
        Bindings, Compiler, Drawing, Features, Kernel, NotReady, Slot::*, Variant, unused_target,
    },
    view::View,
};
use bevy::render::render_resource::*;

/// The round; visibility, overdraw and counters; the queues; and the depth pyramid.
pub(super) const COMPUTE: Bindings = Bindings::with_scene(
    "glassbox_compute_raster",
    &[
        OffsetUniform,
        Written,
        Written,
        Written,
        Written,
        Written,
        Written,
        Written,
        Written,
    ],
);

/// The round, visibility, overdraw, and the queued triangles.
pub(super) const HARDWARE: Bindings = Bindings::with_scene(
    "glassbox_hardware_raster",
    &[OffsetUniform, Written, Written, ReadByVertices],
);

/// The cull and raster pipelines of one view.
pub(crate) struct RasterPipelines {
    pub cull_instances: ComputePipeline,
    pub cull_clusters: ComputePipeline,
    pub draw_clusters: ComputePipeline,
    pub build_pyramid: Option<ComputePipeline>,
    /// Who empties each queue of what is too large for one thread.
    pub tiles: Vec<(Queue, ComputePipeline)>,
    pub hardware: Vec<(Queue, RenderPipeline)>,
    /// For each masked bin, with its index.
    pub masked: Vec<(usize, RenderPipeline)>,
}

impl RasterPipelines {
    pub fn new(
        compiler: &mut Compiler,
        view: &View,
        list: &DrawList,
        variant: Variant,
    ) -> Result<Self, NotReady> {
        let mut tiles = Vec::new();
        let mut hardware = Vec::new();
        if view.rasterizer() == Rasterizer::Compute {
            tiles.extend([(Queue::Medium, "draw_medium"), (Queue::Huge, "draw_huge")]);
        } else {
            let entries = [
                (Queue::Whole, "whole_triangle"),
                (Queue::Clipped, "clipped_triangle"),
            ];
            hardware.extend(entries.map(|(queue, entry)| (queue, in_hardware(entry, variant))));
        }
        let strokes_all = variant.features.contains(Features::STROKED_TRIANGLES);
        if strokes_all || variant.flags_of_some.intersects(DrawFlags::STROKES) {
            tiles.push((Queue::Strokes, "draw_strokes"));
        }
        let has_masks = !strokes_all && variant.flags_of_some.contains(DrawFlags::MASKED);
        let masked: Vec<_> = (list.bins.iter().enumerate())
            .filter(|(_, bin)| has_masks && bin.flags.contains(DrawFlags::MASKED))
            .map(|(index, bin)| {
                let mut variant = variant.with(view.bin_variant(bin).features);
                variant.flags_of_all = bin.flags;
                variant.flags_of_some -= DrawFlags::ATTRIBUTES | DrawFlags::SHAPE;
                let mut drawing = in_hardware("whole_triangle", variant);
                drawing.material = bin.textures();
                if view.stages.raster.beyond_hardware().is_some() {
                    drawing.vertex = ("raster/masked.wgsl", "vertex");
                    drawing.fragment = Some(("raster/masked.wgsl", "fragment"));
                }
                (index, drawing)
            })
            .collect();
        for drawing in (hardware.iter().map(|(_, drawing)| drawing))
            .chain(masked.iter().map(|(_, drawing)| drawing))
        {
            compiler.queue(drawing);
        }

        let kernel = |path, entry| Kernel((path, entry), COMPUTE);
        let cull_instances = kernel("cull/cull.wgsl", "cull_instances");
        let cull_clusters = kernel("cull/cull.wgsl", "cull_clusters");
        let draw_clusters = kernel("raster/clusters.wgsl", "draw_clusters");
        // All are asked for before any is waited for, so that they compile side by side.
        for kernel in [draw_clusters, cull_clusters, cull_instances] {
            compiler.queue_kernel(kernel, variant);
        }
        let tiles = (tiles.into_iter())
            .map(|(queue, entry)| {
                Ok((
                    queue,
                    compiler.kernel(kernel("raster/tiles.wgsl", entry), variant)?,
                ))
            })
            .collect::<Result<_, _>>()?;
        let build_pyramid = (variant.features.contains(Features::OCCLUSION))
            .then(|| compiler.kernel(BUILD_PYRAMID, view.plain_variant()))
            .transpose()?;
        Ok(Self {
            cull_instances: compiler.kernel(cull_instances, variant)?,
            cull_clusters: compiler.kernel(cull_clusters, variant)?,
            draw_clusters: compiler.kernel(draw_clusters, variant)?,
            build_pyramid,
            tiles,
            hardware: compile_all(compiler, hardware)?,
            masked: compile_all(compiler, masked)?,
        })
    }
}

fn compile_all<T>(
    compiler: &mut Compiler,
    drawings: Vec<(T, Drawing)>,
) -> Result<Vec<(T, RenderPipeline)>, NotReady> {
    (drawings.into_iter())
        .map(|(tag, drawing)| Ok((tag, compiler.drawing(&drawing)?)))
        .collect()
}

fn in_hardware(vertex: &'static str, variant: Variant) -> Drawing {
    Drawing {
        vertex: ("raster/hardware.wgsl", vertex),
        samples: variant.samples,
        ..Drawing::full_screen(
            ("raster/hardware.wgsl", "fragment"),
            HARDWARE,
            variant,
            unused_target::state(),
        )
    }
}
