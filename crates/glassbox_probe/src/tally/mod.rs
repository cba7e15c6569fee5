//! What became of every mesh in the picture that a camera really shows.
//!
//! `sift.wgsl` sorts each triangle by its fate, and `meet.wgsl` holds the survivors against the
//! camera's finished depth buffer. So a mesh counts as shown only where its own renderer drew it,
//! whichever that is and whatever its material discards. `renderer` reads the rest from Bevy.

mod covers;
mod fault;
mod passes;
mod record;
mod renderer;
mod report;
mod rules;
mod survey;

pub use fault::PipelineFault;
pub use renderer::Drawer;
pub use report::{Extent, MeshTally, Tally};

use crate::{
    Probe,
    probe::{self, CurrentQuestion, Questions, WITNESSES},
};
use bevy::{
    camera::visibility::{NoCpuCulling, VisibleEntities},
    core_pipeline::{Core3d, Core3dSystems},
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        Extract, ExtractSchedule, GpuResourceAppExt, Render, RenderApp, RenderSystems,
        camera::{ExtractedCamera, TemporalJitter},
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        sync_world::MainEntity,
        view::{ViewDepthTexture, ViewTarget},
    },
};
use glassbox_render::internals::{Compiler, Frame, Frames, Gpu, unused_target};
use passes::Pipelines;
use renderer::Renderer;
use std::any::TypeId;
use survey::RealFrame;

/// A tally that is to be taken in this frame.
#[derive(Default)]
struct Due {
    visible: Vec<Entity>,
    /// `None` while they compile, and if there is nothing to measure.
    pipelines: Option<Pipelines>,
    renderer: Renderer,
    covers: Vec<(Entity, URect)>,
    is_compiling: bool,
}

impl Due {
    fn is_ready(&self, frame: &Frame) -> bool {
        self.pipelines.is_some() || frame.list.measured.clusters == 0
    }
}

/// By camera.
#[derive(Resource, Default)]
struct Tallies {
    due: EntityHashMap<Due>,
    /// The last number that was measured.
    taken: EntityHashMap<u32>,
}

pub(crate) fn register(app: &mut App) {
    probe::register::<Tally>(app, WITNESSES, &[]);
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<Tallies>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(
            Render,
            (
                expose_depth.in_set(RenderSystems::PrepareViews),
                (compile, read_renderer)
                    .chain()
                    .in_set(RenderSystems::PrepareBindGroups)
                    .run_if(|tallies: Res<Tallies>| !tallies.due.is_empty()),
            ),
        )
        .add_systems(
            Core3d,
            answer
                .after(Core3dSystems::MainPass)
                .before(Core3dSystems::EarlyPostProcess),
        );
}

fn extract(
    cameras: Extract<Query<(Entity, &Probe<Tally>, &VisibleEntities)>>,
    unculled: Extract<Query<Entity, (With<Mesh3d>, With<NoCpuCulling>)>>,
    mut tallies: ResMut<Tallies>,
) {
    let Tallies { due, taken } = &mut *tallies;
    taken.retain(|&camera, _| Query::contains(&cameras, camera));
    due.clear();
    for (camera, probe, visible) in &cameras {
        if taken.get(&camera) != Some(probe.question()) {
            let mut visible = visible.get(TypeId::of::<Mesh3d>()).to_vec();
            visible.extend(&unculled);
            visible.sort();
            due.insert(
                camera,
                Due {
                    visible,
                    ..default()
                },
            );
        }
    }
}

/// Only the render world's copy of the camera changes.
fn expose_depth(
    questions: Res<Questions<Tally>>,
    mut cameras: Query<(&MainEntity, &mut Camera3d)>,
) {
    for (camera, mut settings) in &mut cameras {
        if questions.contains_key(&camera.id()) {
            let usages = TextureUsages::from(settings.depth_texture_usages);
            settings.depth_texture_usages = (usages | TextureUsages::TEXTURE_BINDING).into();
        }
    }
}

fn compile(
    cameras: Query<(&MainEntity, &Msaa), With<ExtractedCamera>>,
    frames: Res<Frames>,
    mut tallies: ResMut<Tallies>,
    mut compiler: Compiler,
) {
    for (camera, msaa) in &cameras {
        if let (Some(due), Some(frame)) =
            (tallies.due.get_mut(&camera.id()), frames.get(&camera.id()))
        {
            due.pipelines = (frame.first_band())
                .and_then(|_| Pipelines::new(&mut compiler, frame, msaa.samples()));
        }
    }
}

fn read_renderer(world: &mut World) {
    world.resource_scope(|world, mut tallies: Mut<Tallies>| {
        let is_compiling = (world.resource::<PipelineCache>().pipelines())
            .any(|pipeline| matches!(pipeline.state, CachedPipelineState::Creating(_)));
        for (&camera, due) in &mut tallies.due {
            if let Some(frame) = world.resource::<Frames>().get(&camera)
                && due.is_ready(frame)
            {
                let (list, is_glassbox) = (frame.list.clone(), frame.view.is_on_camera());
                let visible = std::mem::take(&mut due.visible);
                due.renderer = Renderer::read(world, camera, &list, is_glassbox, visible);
                due.covers = covers::of(world, camera);
                due.is_compiling = is_compiling;
            }
        }
    });
}

fn answer(
    question: CurrentQuestion<Tally>,
    real: ViewQuery<(&ViewTarget, &ViewDepthTexture, Option<&TemporalJitter>)>,
    mut tallies: ResMut<Tallies>,
    gpu: Gpu,
    mut context: RenderContext,
) {
    let Some((asked, frame)) = question.get() else {
        return;
    };
    let Some(mut due) = tallies.due.remove(&asked.camera) else {
        return;
    };
    let (target, depth, jitter) = real.into_inner();
    let is_readable = depth
        .texture
        .usage()
        .contains(TextureUsages::TEXTURE_BINDING);
    if !due.is_ready(frame) {
        return;
    }
    let pipelines = due.pipelines.take().filter(|_| is_readable);
    tallies.taken.insert(asked.camera, asked.question);

    let view = &frame.view;
    let measured = pipelines.and_then(|pipelines| {
        let mut clip_from_view = view.clip_from_view;
        if let Some(jitter) = jitter.filter(|_| !view.is_on_camera()) {
            jitter.jitter_projection(&mut clip_from_view, view.output.size().as_vec2());
        }
        let size = uvec2(depth.texture.width(), depth.texture.height());
        let real = RealFrame {
            clip_from_view,
            picture: target.main_texture_view(),
            depth: depth.view(),
            unused: &unused_target::create(&gpu.device, size, depth.texture.sample_count()),
            rules: &due.renderer.rules(&frame.list),
            covers: &due.covers,
        };
        pipelines.record(context.command_encoder(), &gpu, frame, &real)
    });
    let tally = Tally {
        number: asked.question,
        view_from_world: view.view_from_world,
        clip_from_view: view.clip_from_view,
        covers: due.covers,
        is_compiling: due.is_compiling,
        list: frame.list.clone(),
        renderer: due.renderer,
        words: Vec::new(),
    };
    let inbox = asked.inbox.clone();
    match measured {
        None => inbox.put(tally),
        Some(records) => records.read_back(&mut context, move |words| {
            inbox.put(Tally { words, ..tally });
        }),
    }
}
