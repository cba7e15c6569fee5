//! How a studio's app is run, as opposed to a game's.

use bevy::{
    ecs::{
        message::{MessageRegistry, ShouldUpdateMessages},
        schedule::SingleThreadedExecutor,
    },
    light::{DirectionalLightShadowMap, PointLightShadowMap},
    prelude::*,
    render::{ExtractSchedule, RenderApp},
};

/// So that a program which reads the time draws the same picture in every run.
pub(super) fn stop_the_clock(world: &mut World) {
    world.resource_mut::<Time<Virtual>>().pause();
    // Old messages would otherwise be kept until the next fixed step.
    world.resource_mut::<MessageRegistry>().should_update = ShouldUpdateMessages::Always;
}

/// Bevy clears shadow maps even if no light uses them, and at its sizes they take 40 MiB.
pub(super) fn fit_shadow_maps(world: &mut World) {
    let mut lights = world.query::<AnyOf<(&DirectionalLight, &PointLight, &SpotLight)>>();
    let are_used = lights.iter(world).any(|(sun, point, spot)| {
        sun.is_some_and(|light| light.shadow_maps_enabled)
            || point.is_some_and(|light| light.shadow_maps_enabled)
            || spot.is_some_and(|light| light.shadow_maps_enabled)
    });
    let fitted = |size| if are_used { size } else { 16 };
    world.resource_mut::<DirectionalLightShadowMap>().size =
        fitted(DirectionalLightShadowMap::default().size);
    world.resource_mut::<PointLightShadowMap>().size = fitted(PointLightShadowMap::default().size);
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
