//! Colours the meshes that have no colour, and strips materials down to their shape.

use std::collections::HashMap;

use bevy::prelude::*;
use glassbox_formats::Uncolored;

use super::SceneMesh;

pub(crate) fn material_of(world: &World, entity: Entity) -> Option<Handle<StandardMaterial>> {
    Some(
        world
            .get::<MeshMaterial3d<StandardMaterial>>(entity)?
            .0
            .clone(),
    )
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
