//! Colours the meshes that have no colour, and strips materials down to their shape.

use std::collections::HashMap;

use bevy::prelude::*;
use glassbox_formats::Uncolored;

use super::SceneMesh;

/// Gives each of `entities` an edited copy of its material. Those that shared one still do.
pub(crate) fn replace_materials(
    world: &mut World,
    entities: impl IntoIterator<Item = Entity>,
    edit: impl Fn(&mut StandardMaterial),
) {
    let mut replacements = HashMap::new();
    for entity in entities {
        let Some(original) = material_of(world, entity).map(Handle::id) else {
            continue;
        };
        let replacement = replacements.entry(original).or_insert_with(|| {
            let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
            let mut material = materials.get(original).cloned().unwrap_or_default();
            edit(&mut material);
            MeshMaterial3d(materials.add(material))
        });
        world.entity_mut(entity).insert(replacement.clone());
    }
}

fn material_of(world: &World, entity: Entity) -> Option<&Handle<StandardMaterial>> {
    Some(&world.get::<MeshMaterial3d<StandardMaterial>>(entity)?.0)
}

/// Gives a matt `color` to the meshes whose files gave them none.
pub fn paint_uncolored(world: &mut World, meshes: &[SceneMesh], color: Color) {
    let is_uncolored = |mesh: &&SceneMesh| {
        world.get::<Uncolored>(mesh.entity).is_some()
            || material_of(world, mesh.entity).is_some_and(is_gltf_default)
    };
    let has_vertex_colors = |mesh: &&SceneMesh| {
        (mesh.asset(world)).is_some_and(|asset| asset.try_attribute(Mesh::ATTRIBUTE_COLOR).is_ok())
    };
    let (tinted, plain): (Vec<_>, _) = meshes
        .iter()
        .filter(is_uncolored)
        .partition(has_vertex_colors);
    // The base colour multiplies vertex colours.
    for (meshes, base_color) in [(plain, color), (tinted, Color::WHITE)] {
        replace_materials(world, meshes.iter().map(|mesh| mesh.entity), |material| {
            material.base_color = base_color;
            material.metallic = 0.0;
            material.perceptual_roughness = 0.6;
        });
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
