//! Carries the user's edits to the components, and the app's changes to the controls.

use super::{extent, subject::Subject};
use crate::{
    Inspector,
    settings::{Lights, MeshSettings, Setting, Settings, sync_field},
};
use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    window::{PresentMode, PrimaryWindow},
};

/// Outlives closing, so that an edit can still be reset when the inspector opens again.
#[derive(Resource, Default)]
pub struct Edits {
    pub cameras: EntityHashMap<Settings>,
    pub meshes: EntityHashMap<MeshSettings>,
    pub lights: Lights,
    pub present_mode: Setting<PresentMode>,
}

pub fn sync(world: &mut World) {
    let camera = world.resource::<Subject>().camera;
    let selection = world.resource::<Inspector>().selection;
    world.resource_scope(|world, mut edits: Mut<Edits>| {
        if let Some(camera) = camera {
            edits.cameras.entry(camera).or_default();
        }
        if let Some(selection) = selection {
            edits.meshes.entry(selection.entity).or_default();
        }
        // All of them: an edit may be waiting from just before the user looked elsewhere.
        edits.cameras.retain(|&camera, settings| {
            if std::mem::take(&mut settings.lens.wants_fit)
                && let Ok(Some((near, far))) = world.run_system_cached_with(extent::depths, camera)
            {
                settings.lens.fit(near, far);
            }
            let camera = world.get_entity_mut(camera);
            camera.map(|mut camera| settings.sync(&mut camera)).is_ok()
        });
        edits.lights.sync(world);
        let mut windows = world.query_filtered::<&mut Window, With<PrimaryWindow>>();
        if let Ok(mut window) = windows.single_mut(world) {
            sync_field(&mut edits.present_mode, &mut window, |it| {
                &mut it.present_mode
            });
        }
        world.try_resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
            edits.meshes.retain(|&entity, settings| {
                let entity = world.get_entity_mut(entity);
                (entity.map(|mut entity| settings.sync(&mut entity, &mut meshes))).is_ok()
            });
        });
    });
}
