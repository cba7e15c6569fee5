//! Warnings of what cannot be drawn as it was asked for.

use crate::{LeftToBevy, Raster, Rasterizer, assembly::scene::Scene};
use bevy::{ecs::entity::EntityHashSet, prelude::*, render::Extract};
use glassbox_spaces::ModelMatrix;

#[derive(Default)]
pub(super) struct Warned {
    entities: EntityHashSet,
    /// Of the scene, when its meshes were last looked through.
    revision: u64,
}

/// Once for each entity whose mesh or transform is at fault.
pub(super) fn warn_of_faults(
    meshes: Extract<Query<(NameOrEntity, &Mesh3d)>>,
    moved: Extract<Query<(Entity, &ModelMatrix), Changed<ModelMatrix>>>,
    scene: Res<Scene>,
    mut warned: Local<Warned>,
) {
    if !scene.is_followed {
        return;
    }
    let is_revised = std::mem::replace(&mut warned.revision, scene.revision()) != scene.revision();
    if is_revised {
        warned
            .entities
            .retain(|&entity| Query::contains(&meshes, entity));
    }
    let mut warn_once = |entity, fault: &str| {
        if let Ok((name, mesh)) = meshes.get(entity)
            && warned.entities.insert(entity)
        {
            let file = mesh
                .0
                .path()
                .map(|path| format!(" ({path})"))
                .unwrap_or_default();
            warn!("Mesh entity {name}{file} has {fault}");
        }
    };

    for (entity, model) in &moved {
        let matrix = model.world_from_local;
        if !matrix.is_finite() {
            warn_once(entity, "a transform that is not finite");
        } else if matrix.matrix3.determinant() == 0.0
            && matrix.matrix3.as_dmat3().determinant() == 0.0
        {
            warn_once(entity, "a singular transform, which flattens it");
        }
    }

    let fault_of = |mesh| match scene.meshes.get(mesh)? {
        Ok(mesh) => (mesh.triangle_count == 0).then_some("no triangles, lines or points"),
        Err(LeftToBevy::BadMesh(fault)) => Some(*fault),
        Err(_) => None,
    };
    if is_revised && scene.meshes.keys().any(|mesh| fault_of(mesh).is_some()) {
        for (&entity, instance) in &scene.instances {
            if let Some(fault) = fault_of(&instance.appearance.mesh) {
                warn_once(entity, fault);
            }
        }
    }
}

pub(super) fn warn_beyond_hardware(cameras: Query<(NameOrEntity, &Raster), Changed<Raster>>) {
    for (camera, raster) in &cameras {
        if let (Rasterizer::Hardware, Some(reason)) = (raster.rasterizer, raster.beyond_hardware())
        {
            warn!("Camera {camera} is drawn in compute, not by `Rasterizer::Hardware`: {reason}");
        }
    }
}
