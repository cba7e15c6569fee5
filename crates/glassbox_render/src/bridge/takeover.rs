use crate::frame::Frames;
use bevy::{
    prelude::*,
    render::{sync_world::MainEntity, view::RenderExtractedVisibleEntities},
};
use std::any::TypeId;

/// Hides the meshes that we draw from a camera's own passes. Bevy refills the list in every frame,
/// so they come back by themselves. Shadow maps have lists of their own, and keep them.
pub(super) fn take_meshes_from_bevy(
    frames: Res<Frames>,
    mut cameras: Query<(&MainEntity, &mut RenderExtractedVisibleEntities)>,
) {
    for (camera, mut visible) in &mut cameras {
        if let Some(frame) = frames.get(&camera.id())
            && let Some(meshes) = visible.classes.get_mut(&TypeId::of::<Mesh3d>())
        {
            let ours = &frame.list.entities;
            meshes
                .entities
                .retain(|(_, entity)| !ours.contains(&entity.id()));
        }
    }
}
