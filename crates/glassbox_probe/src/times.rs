use crate::{
    Answer, PaintPresented,
    probe::{self, CurrentQuestion, NOTHING},
    readback::{Source, read_back},
};
use bevy::{
    core_pipeline::{Core3d, Core3dSystems, core_3d::main_opaque_pass_3d},
    prelude::*,
    render::{GpuResourceAppExt, RenderApp, render_resource::*, renderer::RenderContext},
};
use glassbox_render::internals::{FrameSystems, Gpu, ResizingBuffer};
use std::time::Duration;

/// How long the GPU took over each part of one camera's frame.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct PassTimes {
    /// In the order in which they ran. Empty if the adapter has no timestamps.
    pub passes: Vec<(Pass, Duration)>,
}

impl Answer for PassTimes {
    type Question = ();
}

/// A part of a camera's frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pass {
    /// The stages from assembly to raster, which run as one.
    Rasterize,
    /// Handing depth to Bevy, and the prepasses.
    Depth,
    /// Interpolation and shading.
    Shade,
    /// The meshes that are left to Bevy, the sky and gizmos.
    Bevy,
    /// Post-processing and the present stage.
    Present,
}

/// What runs from each timestamp to the next. Bevy's prepass and shadows come before our shading.
const SPANS: [Pass; 6] = [
    Pass::Rasterize,
    Pass::Depth,
    Pass::Bevy,
    Pass::Shade,
    Pass::Bevy,
    Pass::Present,
];
const MARKS: u32 = SPANS.len() as u32 + 1;

/// The timestamps of the camera that is being drawn.
#[derive(Resource, Default)]
struct Stopwatch(Option<wgpu::QuerySet>);

pub(crate) fn register(app: &mut App) {
    probe::register::<PassTimes>(app, NOTHING, &[]);
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<Stopwatch>()
        .add_systems(
            Core3d,
            (
                start,
                mark::<0>.before(FrameSystems::Rasterize),
                mark::<1>
                    .after(FrameSystems::Rasterize)
                    .before(FrameSystems::Depth),
                mark::<2>
                    .after(FrameSystems::Depth)
                    .before(Core3dSystems::Prepass),
                mark::<3>
                    .in_set(Core3dSystems::MainPass)
                    .before(FrameSystems::Shade),
                mark::<4>
                    .after(FrameSystems::Shade)
                    .before(main_opaque_pass_3d),
                mark::<5>
                    .after(Core3dSystems::MainPass)
                    .before(Core3dSystems::EarlyPostProcess),
                mark::<6>
                    .after(FrameSystems::Present)
                    .before(PaintPresented),
                answer,
            )
                .chain(),
        );
}

fn start(question: CurrentQuestion<PassTimes>, gpu: Gpu, mut stopwatch: ResMut<Stopwatch>) {
    let has_timestamps = gpu
        .device
        .features()
        .contains(WgpuFeatures::TIMESTAMP_QUERY);
    stopwatch.0 = question.get().filter(|_| has_timestamps).map(|_| {
        gpu.device
            .wgpu_device()
            .create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("glassbox_pass_times"),
                ty: wgpu::QueryType::Timestamp,
                count: MARKS,
            })
    });
}

/// An empty pass, as fewer adapters can write a timestamp outside one.
fn mark<const INDEX: u32>(stopwatch: Res<Stopwatch>, mut context: RenderContext) {
    if let Some(query_set) = &stopwatch.0 {
        context
            .command_encoder()
            .begin_compute_pass(&ComputePassDescriptor {
                label: Some("glassbox_timestamp"),
                timestamp_writes: Some(wgpu::ComputePassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: None,
                    end_of_pass_write_index: Some(INDEX),
                }),
            });
    }
}

fn answer(
    question: CurrentQuestion<PassTimes>,
    stopwatch: Res<Stopwatch>,
    gpu: Gpu,
    mut context: RenderContext,
) {
    let Some(inbox) = question.get().map(|(asked, _)| asked.inbox.clone()) else {
        return;
    };
    let Some(query_set) = &stopwatch.0 else {
        inbox.put(default());
        return;
    };
    let resolved = ResizingBuffer::new(
        &gpu.device,
        "glassbox_pass_times",
        BufferUsages::QUERY_RESOLVE,
    );
    context
        .command_encoder()
        .resolve_query_set(query_set, 0..MARKS, &resolved, 0);
    let nanoseconds = f64::from(gpu.queue.get_timestamp_period());
    let source = Source {
        buffer: &resolved,
        words: 2 * u64::from(MARKS),
    };
    read_back(&mut context, &[source], move |parts| {
        let marks = bytemuck::pod_collect_to_vec(&parts[0]);
        inbox.put(PassTimes::between(&marks, nanoseconds));
    });
}

impl PassTimes {
    /// The marks count ticks of this many `nanoseconds`.
    fn between(marks: &[u64], nanoseconds: f64) -> Self {
        let total = |pass| {
            let spans = SPANS.iter().zip(marks.array_windows());
            let ticks: u64 = (spans.filter(|&(&span, _)| span == pass))
                .map(|(_, &[start, end])| end.saturating_sub(start))
                .sum();
            Duration::from_nanos((ticks as f64 * nanoseconds) as u64)
        };
        let passes = [
            Pass::Rasterize,
            Pass::Depth,
            Pass::Shade,
            Pass::Bevy,
            Pass::Present,
        ];
        Self {
            passes: passes.map(|pass| (pass, total(pass))).into(),
        }
    }
}
