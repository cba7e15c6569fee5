//! A frame that went without a pipeline is never called complete.

use crate::support::test_app;
use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{CachedComputePipelineId, ComputePipelineDescriptor, PipelineCache},
    },
};
use glassbox_headless::Headless;

/// Stands for a camera's pass, which is left out of a frame in which its pipeline is not ready.
#[derive(Resource)]
struct Pass {
    shader: Handle<Shader>,
    pipeline: Option<CachedComputePipelineId>,
    /// Whether it ran, for each frame.
    ran: Vec<bool>,
}

fn run_pass(mut pass: ResMut<Pass>, cache: Res<PipelineCache>) {
    let shader = pass.shader.clone();
    let queue = || {
        cache.queue_compute_pipeline(ComputePipelineDescriptor {
            shader,
            ..default()
        })
    };
    let pipeline = *pass.pipeline.get_or_insert_with(queue);
    pass.ran
        .push(cache.get_compute_pipeline(pipeline).is_some());
}

/// As a second camera does while it waits for its own pipelines. The first round compiles what is
/// queued, and the second takes it off Bevy's waiting list.
fn work_through_the_queue(mut cache: ResMut<PipelineCache>) {
    cache.process_queue();
    cache.process_queue();
}

fn kernel(threads: u32) -> Shader {
    let text = format!("@compute @workgroup_size({threads}) fn main() {{}}");
    Shader::from_wgsl(text, "pass.wgsl")
}

/// An app in which nothing is pending, so that only the pass can make a frame incomplete.
fn app_with_pass(set: RenderSystems) -> (Headless, Handle<Shader>) {
    let mut app = test_app(());
    let shader = app.world_mut().add_asset(kernel(1));
    app.complete_frame().unwrap();
    let pass = Pass {
        shader: shader.clone(),
        pipeline: None,
        ran: Vec::new(),
    };
    (app.sub_app_mut(RenderApp).insert_resource(pass)).add_systems(Render, run_pass.in_set(set));
    (app, shader)
}

#[track_caller]
fn assert_draws_again(app: &mut Headless) {
    app.complete_frame().unwrap();
    let mut pass = app
        .sub_app_mut(RenderApp)
        .world_mut()
        .resource_mut::<Pass>();
    assert_eq!(std::mem::take(&mut pass.ran), [false, true]);
}

#[test]
fn a_pipeline_queued_while_drawing_is_waited_for() {
    let (mut app, _) = app_with_pass(RenderSystems::Cleanup);
    assert_draws_again(&mut app);
}

#[test]
fn a_pipeline_that_a_later_pass_compiles_or_compiles_again_is_waited_for() {
    let (mut app, shader) = app_with_pass(RenderSystems::Prepare);
    let later_pass = (work_through_the_queue.after(run_pass)).in_set(RenderSystems::Prepare);
    app.sub_app_mut(RenderApp).add_systems(Render, later_pass);
    assert_draws_again(&mut app);

    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(&shader, kernel(2)).unwrap();
    assert_draws_again(&mut app);
}
