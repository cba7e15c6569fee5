//! Applies the model transform, and mends what Bevy gets wrong under mirroring and shear.

use std::collections::HashSet;

use bevy::{camera::visibility::NoFrustumCulling, mesh::Indices, prelude::*};

use super::SceneMesh;
use crate::options::Placement;

/// Spawns an entity for each step, and returns the one to put models under. A single `Transform`
/// could not hold the shear that comes of scaling after rotating.
pub fn spawn_chain(world: &mut World, placement: &Placement) -> Entity {
    let top = (
        Name::new("Models"),
        Transform::IDENTITY,
        Visibility::default(),
    );
    let top = world.spawn(top).id();
    placement.0.iter().rev().fold(top, |parent, &step| {
        world
            .spawn((step, Visibility::default(), ChildOf(parent)))
            .id()
    })
}

/// A mirror makes anticlockwise corners run clockwise, which would turn each model inside out.
pub fn keep_outsides_in_front(world: &mut World, meshes: &[SceneMesh], placement: &Placement) {
    let mirrors = (placement.0.iter()).filter(|step| step.scale.signum().element_product() < 0.0);
    if mirrors.count().is_multiple_of(2) {
        return;
    }
    let ids: HashSet<_> = (meshes.iter())
        .filter_map(|mesh| world.get::<Mesh3d>(mesh.entity).map(|mesh| mesh.id()))
        .collect();
    let mut assets = world.resource_mut::<Assets<Mesh>>();
    for id in ids {
        let Some(mut mesh) = assets.get_mut(id) else {
            continue;
        };
        if mesh.indices().is_none() {
            let in_order = (0..mesh.count_vertices() as u32).collect();
            mesh.insert_indices(Indices::U32(in_order));
        }
        if let Err(error) = mesh.invert_winding() {
            warn!("a mirrored mesh stays inside out: {error}");
        }
    }
}

/// Bevy's bounding spheres are too small under shear, so it could cull a mesh that is in view.
pub fn keep_sheared_meshes_in_view(world: &mut World, meshes: &[SceneMesh]) {
    for mesh in meshes {
        let mut entity = world.entity_mut(mesh.entity);
        if entity.get::<GlobalTransform>().is_some_and(is_sheared) {
            entity.insert(NoFrustumCulling);
        }
    }
}

fn is_sheared(transform: &GlobalTransform) -> bool {
    let (x, y, z) = (
        transform.affine().x_axis,
        transform.affine().y_axis,
        transform.affine().z_axis,
    );
    [(x, y), (y, z), (z, x)]
        .iter()
        .any(|(a, b)| a.dot(*b).abs() > 1e-4 * a.length() * b.length())
}
