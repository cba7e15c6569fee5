//! Mends what Bevy gets wrong under mirroring and shear.

use bevy::{camera::visibility::NoFrustumCulling, mesh::Indices, prelude::*};

/// For a mirrored mesh that Bevy draws. Unlike Glassbox, Bevy would show it inside out.
pub(crate) fn keep_outside_in_front(world: &mut World, entity: Entity) {
    let Some(Mesh3d(original)) = world.get(entity).cloned() else {
        return;
    };
    let mut assets = world.resource_mut::<Assets<Mesh>>();
    // A copy, because Glassbox may draw the same mesh with another material.
    let Some(mut mesh) = assets.get(&original).cloned() else {
        return;
    };
    if mesh.indices().is_none() {
        let in_order = (0..mesh.count_vertices() as u32).collect();
        mesh.insert_indices(Indices::U32(in_order));
    }
    if let Err(error) = mesh.invert_winding() {
        warn!("a mirrored mesh stays inside out: {error}");
    }
    let inverted = Mesh3d(assets.add(mesh));
    world.entity_mut(entity).insert(inverted);
}

/// Bevy's bounding spheres are too small under shear, so it could cull a mesh that is in view.
pub fn keep_sheared_meshes_in_view(world: &mut World, meshes: impl IntoIterator<Item = Entity>) {
    for mesh in meshes {
        let mut entity = world.entity_mut(mesh);
        if entity.get::<GlobalTransform>().is_some_and(is_sheared) {
            entity.insert(NoFrustumCulling);
        }
    }
}

fn is_sheared(transform: &GlobalTransform) -> bool {
    let [x, y, z] = [0, 1, 2].map(|axis| transform.affine().matrix3.col(axis));
    [(x, y), (y, z), (z, x)]
        .iter()
        .any(|(a, b)| a.dot(*b).abs() > 1e-4 * a.length() * b.length())
}
