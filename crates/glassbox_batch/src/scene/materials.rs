//! Makes up for the colours and textures that a model lacks.

use std::collections::{BTreeMap, HashMap};

use bevy::{
    asset::{LoadState, VisitAssetDependencies},
    prelude::*,
};
use glassbox_formats::Uncolored;

use super::SceneMesh;
use crate::error::load_failure;

/// Whether any of `meshes` still waits for a texture.
pub fn textures_are_loading(world: &World, meshes: &[SceneMesh]) -> bool {
    let server = world.resource::<AssetServer>();
    let materials = world.resource::<Assets<StandardMaterial>>();
    let mut is_loading = false;
    for material in
        (meshes.iter()).filter_map(|mesh| materials.get(&material_of(world, mesh.entity)?))
    {
        material.visit_dependencies(&mut |id| is_loading |= server.load_state(id).is_loading());
    }
    is_loading
}

/// Takes the textures that failed to load out of their materials, with a warning. Bevy never
/// draws a material that waits for one.
pub fn drop_failed_textures(world: &mut World, meshes: &[SceneMesh]) {
    let server = world.resource::<AssetServer>().clone();
    let mut causes = BTreeMap::new();
    let mut replacements = HashMap::new();
    for &SceneMesh { entity, .. } in meshes {
        let Some(original) = material_of(world, entity) else {
            continue;
        };
        let replacement = replacements.entry(original.id()).or_insert_with(|| {
            let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
            let mut material = materials.get(&original)?.clone();
            let mut lost_one = false;
            for slot in texture_slots(&mut material) {
                if let Some(texture) = slot
                    && let LoadState::Failed(error) = server.load_state(texture.id())
                {
                    let path = texture.path().map(ToString::to_string).unwrap_or_default();
                    causes.insert(path, load_failure(&error));
                    *slot = None;
                    lost_one = true;
                }
            }
            // A new asset, because the original stays marked as failed.
            lost_one.then(|| materials.add(material))
        });
        if let Some(material) = replacement {
            world
                .entity_mut(entity)
                .insert(MeshMaterial3d(material.clone()));
        }
    }
    for (path, cause) in causes {
        warn!("drawing without the texture {path}: {cause}");
    }
}

pub(crate) fn material_of(world: &World, entity: Entity) -> Option<Handle<StandardMaterial>> {
    Some(
        world
            .get::<MeshMaterial3d<StandardMaterial>>(entity)?
            .0
            .clone(),
    )
}

fn texture_slots(material: &mut StandardMaterial) -> [&mut Option<Handle<Image>>; 5] {
    [
        &mut material.base_color_texture,
        &mut material.emissive_texture,
        &mut material.metallic_roughness_texture,
        &mut material.normal_map_texture,
        &mut material.occlusion_texture,
    ]
}

/// Gives a matt `color` to the meshes whose files gave them none.
pub fn paint_uncolored(world: &mut World, meshes: &[SceneMesh], color: Color) {
    let mut painted = HashMap::new();
    for &SceneMesh { entity, .. } in meshes {
        let Some(original) = material_of(world, entity) else {
            continue;
        };
        if !world.entity(entity).contains::<Uncolored>() && !is_gltf_default(&original) {
            continue;
        }
        let original = original.id();
        let has_vertex_colors = (world.get::<Mesh3d>(entity))
            .and_then(|mesh| world.resource::<Assets<Mesh>>().get(mesh))
            .is_some_and(|mesh| mesh.try_attribute(Mesh::ATTRIBUTE_COLOR).is_ok());
        let material = painted
            .entry((original, has_vertex_colors))
            .or_insert_with(|| {
                let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
                let material = StandardMaterial {
                    // The base colour multiplies vertex colours.
                    base_color: if has_vertex_colors {
                        Color::WHITE
                    } else {
                        color
                    },
                    metallic: 0.0,
                    perceptual_roughness: 0.6,
                    ..materials.get(original).cloned().unwrap_or_default()
                };
                materials.add(material)
            });
        world
            .entity_mut(entity)
            .insert(MeshMaterial3d(material.clone()));
    }
}

/// Drops all that colours a surface or lets things show through it, so that Glassbox can draw it.
pub fn keep_only_culling(material: &mut StandardMaterial) {
    *material = StandardMaterial {
        cull_mode: material.cull_mode,
        double_sided: material.double_sided,
        ..default()
    };
}

/// Drops all that only colours a surface, so that glass too is recorded where it is nearest.
/// A texture that cuts holes changes the shape, and stays.
pub(crate) fn keep_only_coverage(material: &mut StandardMaterial) {
    let is_masked = matches!(
        material.alpha_mode,
        AlphaMode::Mask(_) | AlphaMode::AlphaToCoverage
    );
    if !is_masked || material.base_color_texture.is_none() {
        keep_only_culling(material);
    }
}

/// Whether Bevy's glTF loader made this material up for a primitive that names none.
fn is_gltf_default(material: &Handle<StandardMaterial>) -> bool {
    (material.path().and_then(|path| path.label()))
        .is_some_and(|label| label.starts_with(&GltfAssetLabel::DefaultMaterial.to_string()))
}
