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

/// Drops all that only colours a surface, so that glass too is recorded where it is nearest.
/// A mask changes the shape, and stays.
pub fn keep_only_coverage(material: &mut StandardMaterial) {
    let whole = StandardMaterial {
        cull_mode: material.cull_mode,
        double_sided: material.double_sided,
        ..default()
    };
    *material = match material.alpha_mode {
        alpha_mode @ AlphaMode::Mask(_) => StandardMaterial {
            alpha_mode,
            base_color: material.base_color,
            base_color_texture: material.base_color_texture.take(),
            base_color_channel: material.base_color_channel.clone(),
            uv_transform: material.uv_transform,
            ..whole
        },
        _ => whole,
    };
}

/// Whether Bevy's glTF loader made this material up for a primitive that names none.
fn is_gltf_default(material: &Handle<StandardMaterial>) -> bool {
    (material.path().and_then(|path| path.label()))
        .is_some_and(|label| label.starts_with(&GltfAssetLabel::DefaultMaterial.to_string()))
}
