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
    inquiry::Sheet,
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
    BevyBindGroups, Compiler, DrawList, Drawing, Features, Frame, FrameSystems, Frames, Gpu, View,
    begin_pass, unused_target,
};
use ledger::{ENTER_OTHERS, ENTER_WINNERS, Entries, LEDGER, Ledger};
use texel::TexelReader;
use verdict::Contest;

/// What a history needs between the passes of one frame.
#[derive(Resource)]
struct Histories {
    /// The attachment of `material.wgsl`: a pixel for each fragment.
    square: TextureView,
    /// By camera: a pipeline for each bin, once all are compiled.
    materials: EntityHashMap<Vec<RenderPipeline>>,
    begun: EntityHashMap<Begun>,
}

/// What is known of a pixel after the main pass.
struct Begun {
    shaded: Sheet,
    /// `None` if nothing is listed, or the pixel is outside the viewport.
    ledger: Option<Ledger>,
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
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let (Some(pipelines), Some(materials)) =
        (histories.materials.get(&asked.camera), bevy.binder(&gpu))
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
        .extend(shaded.map(|shaded| (asked.camera, Begun { shaded, ledger })));
}

fn finish(
    (question, target): (CurrentQuestion<PixelHistory>, ViewQuery<&ViewTarget>),
    (mut histories, reader): (ResMut<Histories>, Res<TexelReader>),
    gpu: Gpu,
    mut context: RenderContext,
) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let presented = reader.read(
        context.command_encoder(),
        &gpu,
        frame,
        target.into_inner(),
        asked.question,
    );
    let (Some(begun), Some(presented)) = (histories.begun.remove(&asked.camera), presented) else {
        return;
    };
    let mut sources = vec![begun.shaded.source(), presented.source()];
    sources.extend(begun.ledger.as_ref().map(|ledger| ledger.sheet.source()));
    let (inbox, pixel) = (asked.inbox.clone(), asked.question);
    let (view, list) = (frame.view.clone(), frame.list.clone());
    read_back(&mut context, &sources, move |parts| {
        inbox.put(decode(&parts, pixel, &view, &list));
    });
}

/// `parts` holds the shaded colour, the presented one, and the ledger if there is one.
fn decode(parts: &[Vec<u32>], pixel: UVec2, view: &View, list: &DrawList) -> PixelHistory {
    let on_grid = grid_pixel(view, pixel);
    let color = |words| on_grid.map_or(LinearRgba::NONE, |_| TexelReader::decode(words));
    let entries = (parts.get(2)).map_or_else(default, |words| Entries::decode(words));
    let contest = Contest::new(&entries.listed, view, list, on_grid.unwrap_or_default());
    let (fragments, ties_lost) = contest.fragments();
    let grid_pixel = on_grid.map_or(pixel, |on_grid| on_grid - view.viewport.min);
    PixelHistory {
        pixel,
        grid_pixel,
        samples: (sample_offsets(view.samples).into_iter())
            .map(|offset| grid_pixel.as_vec2() + offset)
            .collect(),
        fragments,
        omitted: entries.omitted,
        ties_lost,
        shaded: color(&parts[0]),
        presented: color(&parts[1]),
    }
}
