//! Hides the meshes that we draw from a camera's own passes.

use super::wireframes::Wireframed;
use crate::{assembly::draw_list::DrawList, frame::Frames, view::Role};
use bevy::{
    camera::visibility::RenderLayers,
    ecs::entity::{Entities, EntityHashMap},
    pbr::RenderGpuCulledEntities,
    prelude::*,
    render::{
        camera::ExtractedCamera,
        sync_world::{MainEntity, MainEntityHashSet},
        view::{RenderExtractedVisibleEntities, RenderVisibleEntities},
    },
};
use std::any::TypeId;

fn taken_list<'a>(frames: &'a Frames, camera: &MainEntity) -> Option<&'a DrawList> {
    let frame = frames.get(&camera.id())?;
    (frame.view.role == Role::Camera).then_some(&frame.list)
}

/// Bevy refills this list in every frame, so the meshes come back by themselves.
pub(super) fn take_culled_meshes(
    (frames, wireframed): (Res<Frames>, Res<Wireframed>),
    mut cameras: Query<(&MainEntity, &mut RenderExtractedVisibleEntities)>,
) {
    for (camera, mut visible) in &mut cameras {
        if let Some(list) = taken_list(&frames, camera)
            && let Some(meshes) = visible.classes.get_mut(&TypeId::of::<Mesh3d>())
        {
            (meshes.entities).retain(|&(_, entity)| {
                !list.entities.contains(&entity.id()) || wireframed.contains(&(*camera, entity))
            });
        }
    }
}

/// Bevy keeps entities with `NoCpuCulling` in a lasting list, so these have to be given back.
pub(super) fn take_unculled_meshes(
    (frames, wireframed): (Res<Frames>, Res<Wireframed>),
    unculled: Option<Res<RenderGpuCulledEntities>>,
    mut cameras: Query<
        (
            Entity,
            &MainEntity,
            Option<&RenderLayers>,
            &mut RenderVisibleEntities,
        ),
        With<ExtractedCamera>,
    >,
    entities: &Entities,
    mut taken_from: Local<EntityHashMap<MainEntityHashSet>>,
) {
    taken_from.retain(|&view, _| entities.contains(view));
    for (view, camera, layers, mut visible) in &mut cameras {
        let list = taken_list(&frames, camera);
        let wanted = list.map_or(&[][..], |list| &list.unculled_entities);
        let mut taken = taken_from.remove(&view).unwrap_or_default();
        if wanted.is_empty() && taken.is_empty() {
            continue;
        }
        let meshes = visible.classes.entry(TypeId::of::<Mesh3d>()).or_default();
        let is_ours = |entity: &MainEntity| {
            list.is_some_and(|list| list.entities.contains(&entity.id()))
                && !wireframed.contains(&(*camera, *entity))
        };
        for entity in wanted
            .iter()
            .map(|&entity| MainEntity::from(entity))
            .filter(is_ours)
        {
            if let Some(render_entity) = meshes.entities_gpu_culling.remove(&entity) {
                meshes.removed_entities.push((render_entity, entity));
                taken.insert(entity);
            }
        }
        meshes.added_entities.retain(|(_, entity)| !is_ours(entity));
        for entity in taken.extract_if(|entity| !is_ours(entity)) {
            if let Some(own_layers) = unculled
                .as_ref()
                .and_then(|unculled| unculled.entities.get(&entity))
                && layers.is_none_or(|layers| layers.intersects(own_layers))
            {
                meshes
                    .entities_gpu_culling
                    .insert(entity, Entity::PLACEHOLDER);
                meshes.add_entity((Entity::PLACEHOLDER, entity));
            }
        }
        meshes.sort_added_entities();
        taken_from.insert(view, taken);
    }
}
