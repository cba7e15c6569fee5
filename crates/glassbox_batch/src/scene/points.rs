//! Makes points and lines fit to be seen.

use std::collections::HashMap;

use bevy::{mesh::PrimitiveTopology, prelude::*};
use glassbox_render::PointRadius;

use super::{SceneMesh, material_of};

/// Gives each point cloud dots that suit its number of points, and takes the light off whatever
/// has no normals to be lit by.
pub fn show_points_and_lines(world: &mut World, meshes: &[SceneMesh]) {
    let mut unlit = HashMap::new();
    for mesh in meshes {
        let Some(asset) = mesh.asset(world) else {
            continue;
        };
        let has_normals = asset.try_attribute(Mesh::ATTRIBUTE_NORMAL).is_ok();
        if asset.primitive_topology() == PrimitiveTopology::PointList {
            let positions = asset.try_attribute(Mesh::ATTRIBUTE_POSITION);
            let radius = dot_radius(positions.map_or(0, |positions| positions.len()));
            world.entity_mut(mesh.entity).insert(PointRadius(radius));
        }
        if let Some(original) = material_of(world, mesh.entity).filter(|_| !has_normals) {
            let material = unlit.entry(original.id()).or_insert_with(|| {
                let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
                let material = StandardMaterial {
                    unlit: true,
                    ..materials.get(&original).cloned().unwrap_or_default()
                };
                MeshMaterial3d(materials.add(material))
            });
            world.entity_mut(mesh.entity).insert(material.clone());
        }
    }
}

/// In pixels. Between its limits, the dots together keep one area.
fn dot_radius(points: usize) -> f32 {
    (400.0 / (points as f32).sqrt()).clamp(1.0, 2.5)
}
