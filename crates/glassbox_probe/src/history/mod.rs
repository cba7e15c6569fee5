//! All that happened at one pixel. `scan.wgsl` enters the triangles over it in a ledger,
//! `material.wgsl` adds what needs their materials, and `verdict` says what became of each.

mod ledger;
mod pick;
mod report;
mod texel;
mod verdict;

pub use {
    pick::{Picked, PickedSurface},
    report::*,
};

use crate::{
    PaintPresented,
    probe::{self, CurrentQuestion, Questions, WITNESSES},
    readback::read_back,
    samples::sample_offsets,
};
use bevy::{
    core_pipeline::{Core3d, Core3dSystems},
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        view::ViewTarget,
    },
};
use glassbox_render::internals::{
    BevyBindGroups, Compiler, Drawing, Features, Frame, FrameSystems, Frames, Gpu, ResizingBuffer,
    View, begin_pass, unused_target,
};
use ledger::{ENTER_OTHERS, ENTER_WINNERS, LEDGER, Ledger};
use texel::TexelReader;
use verdict::Contest;

/// What a history needs between the passes of one frame.
#[derive(Resource)]
struct Histories {
    /// The attachment of `material.wgsl`: a pixel for each fragment.
    square: TextureView,
    /// By camera: a pipeline for each bin, once all are compiled.
    materials: EntityHashMap<Vec<RenderPipeline>>,
    /// The pixel after the main pass, and the ledger if anything is listed.
    begun: EntityHashMap<(ResizingBuffer, Option<Ledger>)>,
}

impl FromWorld for Histories {
    fn from_world(world: &mut World) -> Self {
        let size = UVec2::splat(PixelHistory::MAX_FRAGMENTS.isqrt() as u32);
        Self {
            square: unused_target::create(world.resource(), size, 1),
            materials: default(),
            begun: default(),
        }
    }
}

pub(crate) fn register(app: &mut App) {
    probe::register::<PixelHistory>(app, WITNESSES, &[ENTER_WINNERS, ENTER_OTHERS]);
    probe::register::<Picked>(app, WITNESSES, &[ENTER_WINNERS, ENTER_OTHERS]);
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<Histories>()
        .init_gpu_resource::<TexelReader>()
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(
            Core3d,
            (
                pick::answer.after(FrameSystems::Rasterize),
                begin
                    .after(Core3dSystems::MainPass)
                    .before(Core3dSystems::EarlyPostProcess),
                finish.in_set(PaintPresented),
            ),
        );
}

/// The pixel of the raster grid that a pixel of the viewport shows, if it is within it.
fn grid_pixel(view: &View, pixel: UVec2) -> Option<UVec2> {
    pixel
        .cmplt(view.output.size())
        .all()
        .then(|| view.grid_pixel(view.output.min + pixel))
}

fn prepare(
    (questions, frames): (Res<Questions<PixelHistory>>, Res<Frames>),
    mut compiler: Compiler,
    (mut histories, mut reader): (ResMut<Histories>, ResMut<TexelReader>),
) {
    histories.materials.clear();
    for (camera, Frame { view, list, .. }) in questions
        .keys()
        .filter_map(|camera| Some((*camera, frames.get(camera)?)))
    {
        if !view.has_able_adapter() {
            continue;
        }
        reader.prepare(&mut compiler);
        let fits = compiler.fits(view, &LEDGER);
        // Bevy's lighting is slow to compile, and no frame should wait for it.
        let pipelines = Vec::from_iter(list.bins.iter().filter(|_| fits).map(|bin| {
            let variant = view.shade_variant(bin).with(
                Features::SPLITS_TERMS | Features::NEEDS_STRONGEST_LIGHT | Features::SHADE_SWITCHES,
            );
            compiler.poll(&Drawing {
                vertex: ("history/material.wgsl", "vertex"),
                material: bin.for_shading(view),
                ..Drawing::full_screen(
                    ("history/material.wgsl", "fragment"),
                    LEDGER,
                    variant,
                    unused_target::state(),
                )
            })
        }));
        histories
            .materials
            .extend(Option::from_iter(pipelines).map(|pipelines| (camera, pipelines)));
    }
}

fn begin(
    (question, target): (CurrentQuestion<PixelHistory>, ViewQuery<&ViewTarget>),
    (mut histories, reader): (ResMut<Histories>, Res<TexelReader>),
    (gpu, bevy): (Gpu, BevyBindGroups),
    mut context: RenderContext,
) {
    let Some((camera, asked, frame)) = question.get() else {
        return;
    };
    let (Some(pipelines), Some(materials)) = (histories.materials.get(&camera), bevy.binder(&gpu))
    else {
        return;
    };
    let encoder = context.command_encoder();
    let mut ledger = None;
    if let Some(pixel) =
        grid_pixel(&frame.view, asked.question).filter(|_| !frame.list.draws.is_empty())
    {
        let Some(scanned) = Ledger::scan(encoder, &gpu, frame, &asked.kernels, pixel, 0) else {
            return;
        };
        let mut pass = begin_pass(
            encoder,
            "glassbox_pixel_history",
            &histories.square,
            LinearRgba::NONE,
        );
        for ((bin, pipeline), first) in frame.list.bins.iter().zip(pipelines).zip((0..).step_by(3))
        {
            if materials.bind(
                &mut pass,
                bin,
                bin.for_shading(&frame.view),
                &scanned.bind_group,
                &[],
            ) {
                pass.set_pipeline(pipeline);
                pass.draw(first..first + 3, 0..1);
            }
        }
        ledger = Some(scanned);
    }
    let shaded = reader.read(encoder, &gpu, frame, target.into_inner(), asked.question);
    histories
        .begun
        .extend(shaded.map(|shaded| (camera, (shaded, ledger))));
}

fn finish(
    (question, target): (CurrentQuestion<PixelHistory>, ViewQuery<&ViewTarget>),
    (mut histories, reader): (ResMut<Histories>, Res<TexelReader>),
    gpu: Gpu,
    mut context: RenderContext,
) {
    let Some((camera, asked, frame)) = question.get() else {
        return;
    };
    let presented = reader.read(
        context.command_encoder(),
        &gpu,
        frame,
        target.into_inner(),
        asked.question,
    );
    let (Some((shaded, ledger)), Some(presented)) = (histories.begun.remove(&camera), presented)
    else {
        return;
    };
    let mut sources = vec![
        (&*shaded, TexelReader::WORDS),
        (&*presented, TexelReader::WORDS),
    ];
    sources.extend(
        ledger
            .as_ref()
            .map(|ledger| (&*ledger.buffer, Ledger::words())),
    );
    let (inbox, pixel, view, list) = (
        asked.inbox.clone(),
        asked.question,
        frame.view.clone(),
        frame.list.clone(),
    );
    read_back(&mut context, &sources, move |parts| {
        let on_grid = grid_pixel(&view, pixel);
        let color = |words| on_grid.map_or(LinearRgba::NONE, |_| TexelReader::decode(words));
        let (entries, omitted) = parts
            .get(2)
            .map_or_else(default, |words| Ledger::decode(words));
        let (fragments, ties_lost) =
            Contest::new(&entries, &view, &list, on_grid.unwrap_or_default()).fragments();
        let grid_pixel = on_grid.map_or(pixel, |on_grid| on_grid - view.viewport.min);
        inbox.put(PixelHistory {
            pixel,
            grid_pixel,
            samples: (sample_offsets(view.samples).into_iter())
                .map(|offset| grid_pixel.as_vec2() + offset)
                .collect(),
            fragments,
            omitted,
            ties_lost,
            shaded: color(&parts[0]),
            presented: color(&parts[1]),
        });
    });
}
