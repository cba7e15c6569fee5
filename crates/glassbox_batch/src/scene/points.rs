//! Makes points and lines fit to be seen.

use bevy::{mesh::PrimitiveTopology, prelude::*};
use glassbox_render::PointRadius;

use super::{SceneMesh, replace_materials};

/// Gives each point cloud dots that suit its number of points, and takes the light off whatever
/// has no normals to be lit by.
pub fn show_points_and_lines(world: &mut World, meshes: &[SceneMesh]) {
    let mut unlit = Vec::new();
    for mesh in meshes {
        let Some(asset) = mesh.asset(world) else {
            continue;
        };
        if asset.try_attribute(Mesh::ATTRIBUTE_NORMAL).is_err() {
            unlit.push(mesh.entity);
        }
        if asset.primitive_topology() == PrimitiveTopology::PointList {
            let positions = asset.try_attribute(Mesh::ATTRIBUTE_POSITION);
            let radius = dot_radius(positions.map_or(0, |positions| positions.len()));
            world.entity_mut(mesh.entity).insert(PointRadius(radius));
        }
    }
    replace_materials(world, unlit, |material| material.unlit = true);
}

/// In pixels. Between its limits, the dots together keep one area.
fn dot_radius(points: usize) -> f32 {
    (400.0 / (points as f32).sqrt()).clamp(1.0, 2.5)
}
