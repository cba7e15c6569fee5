use super::formats::in_standard_formats;
use crate::{
    assembly::{packed_mesh::PackedMesh, scene::Scene},
    heap::Heap,
};
use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::{mesh::RenderMesh, render_asset::ExtractedAssets},
};

/// Packs new and changed meshes, before Bevy consumes them.
pub(super) fn pack_meshes(
    extracted: Res<ExtractedAssets<RenderMesh>>,
    mut scene: ResMut<Scene>,
    mut heap: ResMut<Heap>,
) {
    for id in &extracted.removed {
        scene.wanted_meshes.remove(id);
        if scene.meshes.remove(id).is_some() {
            scene.revise();
        }
    }
    let late = std::mem::take(&mut scene.late_meshes);
    for (id, mesh) in extracted.extracted.iter().chain(&late) {
        let was_packed = scene.meshes.remove(id).is_some();
        // This is the one sight of a mesh that the main world does not keep.
        let is_last_chance = !mesh.asset_usage.contains(RenderAssetUsages::MAIN_WORLD);
        let is_needed = is_last_chance || scene.wanted_meshes.contains(id);
        if is_needed {
            scene
                .meshes
                .insert(*id, PackedMesh::new(&in_standard_formats(mesh), &mut heap));
        }
        if is_needed || was_packed {
            scene.revise();
        }
    }
}

/// Notes that an instance uses a mesh, and copies it if Bevy extracted it before anyone did.
/// Gives the number of vertices copied.
pub(super) fn want(
    id: AssetId<Mesh>,
    scene: &mut Scene,
    assets: &Assets<Mesh>,
    extracted: &ExtractedAssets<RenderMesh>,
) -> usize {
    if scene.wanted_meshes.insert(id)
        && !scene.meshes.contains_key(&id)
        && !extracted.added.contains(&id)
        && let Some(mesh) = assets.get(id)
        && mesh.asset_usage == RenderAssetUsages::all()
        && mesh.try_attributes().is_ok()
    {
        scene.late_meshes.push((id, mesh.clone()));
        return mesh
            .attributes()
            .next()
            .map_or(0, |(_, values)| values.len());
    }
    0
}
