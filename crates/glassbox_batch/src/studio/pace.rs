//! How a studio's app is run, as opposed to a game's.

use bevy::{
    ecs::{
        message::{MessageRegistry, ShouldUpdateMessages},
        schedule::SingleThreadedExecutor,
    },
    prelude::*,
    render::{ExtractSchedule, RenderApp},
};

/// So that a program which reads the time draws the same picture in every run.
pub(super) fn stop_the_clock(world: &mut World) {
    world.resource_mut::<Time<Virtual>>().pause();
    // Old messages would otherwise be kept until the next fixed step.
    world.resource_mut::<MessageRegistry>().should_update = ShouldUpdateMessages::Always;
}

/// With a few meshes, handing Bevy's hundreds of systems to other threads takes longer than running
/// them, and the cores are needed for loading, encoding and perhaps drawing.
pub(super) fn run_systems_in_turn(app: &mut App) {
    for app in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
    // Bevy's own setting, which went with the old executor.
    app.sub_app_mut(RenderApp)
        .edit_schedule(ExtractSchedule, |schedule| {
            schedule.set_apply_final_deferred(false);
        });
}
