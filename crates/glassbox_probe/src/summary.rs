//! Totals over the visibility buffer of each instrumented frame.

use crate::inquiry::{Sheet, dispatch};
use bevy::{
    core_pipeline::{Core3d, Core3dSystems},
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderApp, RenderSystems,
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        sync_world::MainEntity,
    },
};
use bytemuck::{Pod, Zeroable};
use glassbox_render::internals::{
    Bindings, Compiler, FrameSystems, Frames, GROUP_SIZE, Gpu, Kernel, Slot::*,
};

/// The visibility buffer, the overdraw and the summary.
const SUMMARIZE: Kernel = Kernel(
    ("summary.wgsl", "summarize"),
    Bindings::with_scene("glassbox_summary", &[Read, Read, Written]),
);

/// The side of the square of pixels that one workgroup takes: a row for each thread.
const BLOCK: u32 = GROUP_SIZE;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Summary {
    /// The low word and the high one.
    fragments: [u32; 2],
    pub visible_samples: u32,
    pub shaded: u32,
    /// The bits of the greatest depth.
    nearest: u32,
    /// The bits of the least depth, inverted so that a cleared buffer is the right start.
    farthest_inverted: u32,
}

impl Summary {
    pub fn fragments(&self) -> u64 {
        u64::from(self.fragments[1]) << 32 | u64::from(self.fragments[0])
    }

    /// The greatest depth and the least.
    pub fn depths(&self) -> Option<(f32, f32)> {
        (self.visible_samples > 0).then(|| {
            (
                f32::from_bits(self.nearest),
                f32::from_bits(!self.farthest_inverted),
            )
        })
    }
}

/// By camera, for the frames that are summarized now.
#[derive(Resource, Default)]
pub(crate) struct Summaries(EntityHashMap<Summarized>);

struct Summarized {
    pipeline: ComputePipeline,
    sheet: Option<Sheet>,
}

impl Summaries {
    /// Holds a [`Summary`], once [`summarize`] has run.
    pub fn of(&self, camera: Entity) -> Option<&Sheet> {
        self.0.get(&camera)?.sheet.as_ref()
    }
}

pub(crate) fn register(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<Summaries>()
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(
            Core3d,
            summarize
                .after(FrameSystems::Depth)
                .before(Core3dSystems::MainPass),
        );
}

fn prepare(frames: Res<Frames>, mut compiler: Compiler, mut summaries: ResMut<Summaries>) {
    let counted = frames
        .iter()
        .filter(|(_, frame)| frame.counters().is_some());
    summaries.0 = counted
        .filter_map(|(&camera, frame)| {
            let pipeline = compiler
                .kernel(SUMMARIZE, frame.view.plain_variant())
                .ok()?;
            Some((
                camera,
                Summarized {
                    pipeline,
                    sheet: None,
                },
            ))
        })
        .collect();
}

pub(crate) fn summarize(
    view: ViewQuery<&MainEntity>,
    frames: Res<Frames>,
    mut summaries: ResMut<Summaries>,
    gpu: Gpu,
    mut context: RenderContext,
) {
    let camera = view.into_inner().id();
    let bands = frames.get(&camera).and_then(|frame| frame.bands());
    let (Some(bands), Some(Summarized { pipeline, sheet })) = (bands, summaries.0.get_mut(&camera))
    else {
        return;
    };
    let sheet = sheet.insert(Sheet::new(&gpu, &[], size_of::<Summary>() as u64 / 4));
    for band in bands {
        let buffers = [
            band.visibility.binding(),
            band.overdraw.binding(),
            sheet.binding(),
        ];
        let groups = (band.pixels.size() + BLOCK - 1) / BLOCK;
        dispatch(
            context.command_encoder(),
            pipeline,
            &SUMMARIZE.1.bind_band(&gpu, band, buffers),
            groups,
        );
    }
}
