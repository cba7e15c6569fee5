//! Carries the user's edits to the components, and the app's changes to the controls.

use super::{draw::PanelState, extent, subject::Subject};
use crate::{
    AppChanges, Inspector,
    settings::{CameraSettings, Lights, MeshSettings, Setting, Undo, sync_field},
};
use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    window::{PresentMode, PrimaryWindow},
};

/// Outlives closing, so that an edit can still be reset when the inspector opens again.
#[derive(Resource, Default)]
pub struct Edits {
    pub cameras: EntityHashMap<CameraSettings>,
    pub meshes: EntityHashMap<MeshSettings>,
    pub lights: Lights,
    pub present_mode: Setting<PresentMode>,
    pub undo: Undo,
}

/// After [`sync`]. What it undoes reaches the components in the next frame.
pub fn undo(
    mut edits: ResMut<Edits>,
    mut panels: ResMut<PanelState>,
    mut subject: ResMut<Subject>,
    mut app_changes: ResMut<AppChanges>,
) {
    let edits = &mut *edits;
    let request = panels.requests.undo.take();
    let mut mid_gesture = std::mem::take(&mut panels.requests.mid_gesture);
    if let Some(settings) = subject.camera.and_then(|at| edits.cameras.get_mut(&at)) {
        settings.played.take_if(|_| request.is_some());
        mid_gesture |= settings.played.is_some();
    }
    edits.undo.update(request, mid_gesture, |visit| {
        edits.cameras.values_mut().for_each(|it| it.visit(visit));
        edits.meshes.values_mut().for_each(|it| it.visit(visit));
        edits.lights.visit(visit);
        visit(&mut edits.present_mode);
        visit(&mut *app_changes);
    });
    subject.readings.undo = edits.undo;
}

pub fn sync(world: &mut World) {
    world.resource_scope(|world, mut app_changes: Mut<AppChanges>| {
        if std::mem::take(&mut app_changes.forgets) {
            world.insert_resource(Edits::default());
        }
        app_changes.carry_out(world);
    });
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
                let mut keep = selection.is_some_and(|it| it.entity == entity);
                settings.visit(&mut |setting| keep |= setting.was_edited());
                let entity = world.get_entity_mut(entity);
                keep && (entity.map(|mut entity| settings.sync(&mut entity, &mut meshes))).is_ok()
            });
        });
    });
}
