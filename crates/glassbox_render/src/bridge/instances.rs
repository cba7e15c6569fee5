//! Follows every mesh entity, whether or not a camera sees it.

use super::{
    meshes,
    support::{GainedFeature, InstanceFeatures, LostFeature},
};
use crate::{
    LeftToBevy,
    assembly::scene::{Instance, Scene},
    frame::Frames,
    vertex::Transforms,
};
use bevy::{
    camera::visibility::RenderLayers,
    ecs::{query::QueryData, system::SystemParam},
    light::NotShadowReceiver,
    prelude::*,
    render::{Extract, mesh::RenderMesh, render_asset::ExtractedAssets},
};
use glassbox_spaces::ModelMatrix;

type StandardHandle = MeshMaterial3d<StandardMaterial>;

#[derive(QueryData)]
struct MeshEntity {
    entity: Entity,
    mesh: &'static Mesh3d,
    model: &'static ModelMatrix,
    visibility: &'static InheritedVisibility,
    material: Option<&'static StandardHandle>,
    layers: Option<&'static RenderLayers>,
    not_shadow_receiver: Has<NotShadowReceiver>,
    features: InstanceFeatures,
}

type Edited = Or<(
    Changed<Mesh3d>,
    Added<ModelMatrix>,
    Changed<InheritedVisibility>,
    Changed<StandardHandle>,
    Changed<RenderLayers>,
    Added<NotShadowReceiver>,
    GainedFeature,
)>;

#[derive(SystemParam)]
pub(super) struct MeshEntities<'w, 's> {
    all: Query<'w, 's, MeshEntity>,
    edited: Query<'w, 's, Entity, (With<Mesh3d>, Edited)>,
    moved: Query<'w, 's, (Entity, &'static ModelMatrix), Changed<ModelMatrix>>,
    lost_mesh: RemovedComponents<'w, 's, Mesh3d>,
    lost_material: RemovedComponents<'w, 's, StandardHandle>,
    lost_layers: RemovedComponents<'w, 's, RenderLayers>,
    lost_not_shadow_receiver: RemovedComponents<'w, 's, NotShadowReceiver>,
    lost_feature: LostFeature<'w, 's>,
    assets: Res<'w, Assets<Mesh>>,
}

impl MeshEntities<'_, '_> {
    /// The entities whose [`Instance`] may differ from last frame's.
    fn changed(&mut self) -> Vec<Entity> {
        (self.edited.iter())
            .chain(self.lost_mesh.read())
            .chain(self.lost_material.read())
            .chain(self.lost_layers.read())
            .chain(self.lost_not_shadow_receiver.read())
            .chain(self.lost_feature.read())
            .collect()
    }
}

pub(super) fn extract_instances(
    mut entities: Extract<MeshEntities>,
    extracted_meshes: Res<ExtractedAssets<RenderMesh>>,
    frames: Res<Frames>,
    mut scene: ResMut<Scene>,
    mut transforms: ResMut<Transforms>,
) {
    let was_followed = std::mem::replace(&mut scene.is_followed, !frames.is_empty());
    let changed = match (was_followed, scene.is_followed) {
        (true, true) => entities.changed(),
        (false, true) => entities.all.iter().map(|item| item.entity).collect(),
        (true, false) => {
            scene.instances = default();
            scene.wanted_meshes = default();
            *transforms = default();
            return;
        }
        (false, false) => return,
    };

    for entity in changed {
        let old = scene.instances.remove(&entity);
        let item = entities
            .all
            .get(entity)
            .ok()
            .filter(|item| item.visibility.get());
        let new = item.map(|item| Instance {
            mesh: item.mesh.id(),
            material: match (item.material, item.features.refusal()) {
                (None, _) => Err(LeftToBevy::CustomMaterial),
                (Some(_), Some(reason)) => Err(reason),
                (Some(material), None) => Ok(material.id()),
            },
            transform: match &old {
                Some(old) => old.transform,
                None => transforms.insert(item.model.world_from_local),
            },
            layers: item.layers.cloned().unwrap_or_default(),
            receives_shadows: !item.not_shadow_receiver,
        });
        if new != old {
            scene.revise();
        }
        match (new, old) {
            (Some(new), _) => {
                if new.material.is_ok() {
                    meshes::want(new.mesh, &mut scene, &entities.assets, &extracted_meshes);
                }
                scene.instances.insert(entity, new);
            }
            (None, Some(old)) => transforms.remove(old.transform),
            (None, None) => {}
        }
    }

    for (entity, model) in &entities.moved {
        if let Some(instance) = scene.instances.get(&entity) {
            transforms.set(instance.transform, model.world_from_local);
        }
    }
}
