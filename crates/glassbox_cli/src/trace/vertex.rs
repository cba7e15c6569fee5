//! Finds a model's vertex by its number.

use std::{fs, path::Path};

use anyhow::{Context, Error, Result, anyhow};
use bevy::{
    math::Affine3A,
    mesh::{morph::MeshMorphWeights, skinning::SkinnedMesh},
    prelude::*,
};
use bevy_glassbox::batch::{Studio, printable};

use crate::scene;

/// A position in a mesh, and that mesh's model matrix.
pub struct Vertex {
    pub position: Vec3,
    pub world_from_local: Affine3A,
}

/// Reads the file again, because its loaded meshes repeat, reorder and drop vertices.
pub fn of_obj(path: &Path, number: usize, world_from_local: Affine3A) -> Result<Vertex> {
    let bytes = fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    let mut count = 0;
    let mut lines = (text.trim_start_matches('\u{feff}').lines())
        .map(|line| line.split_once('#').map_or(line, |(code, _)| code).trim());
    while let Some(line) = lines.next() {
        if line.split_whitespace().next() != Some("v") {
            continue;
        }
        if count == number {
            let mut arguments = line[1..].to_owned();
            while arguments.ends_with('\\') {
                arguments.pop();
                arguments.extend([" ", lines.next().unwrap_or_default()]);
            }
            let position = obj_position(&arguments).context("the vertex is malformed")?;
            return Ok(Vertex {
                position,
                world_from_local,
            });
        }
        count += 1;
    }
    Err(past_the_end(number, count))
}

/// A fourth number alone is a weight; more are a colour.
fn obj_position(arguments: &str) -> Option<Vec3> {
    let numbers: Vec<f32> = (arguments.split_whitespace())
        .map_while(|word| word.parse().ok())
        .collect();
    let position = match numbers[..] {
        [x, y, z, weight] => Vec3::new(x, y, z) / weight,
        [x, y, z, ..] => Vec3::new(x, y, z),
        _ => return None,
    };
    position.is_finite().then_some(position)
}

/// Counts on through the studio's meshes, in order.
pub fn of_meshes(studio: &Studio, number: usize) -> Result<Vertex> {
    let world = studio.world();
    let mut count = 0;
    for mesh in studio.meshes() {
        let entity = world.entity(mesh.entity);
        let positions = mesh.asset(world).map(scene::positions).unwrap_or_default();
        if let Some(&position) = positions.get(number - count) {
            if entity.contains::<SkinnedMesh>() || entity.contains::<MeshMorphWeights>() {
                warn!(
                    "{}: the mesh '{}' is traced without its skin and morph targets",
                    printable(&mesh.model),
                    printable(&mesh.name)
                );
            }
            let transform = entity.get::<GlobalTransform>().copied().unwrap_or_default();
            return Ok(Vertex {
                position: position.into(),
                world_from_local: Affine3A::from_translation(studio.origin()) * transform.affine(),
            });
        }
        count += positions.len();
    }
    Err(past_the_end(number, count))
}

fn past_the_end(number: usize, count: usize) -> Error {
    anyhow!("there is no vertex {number}: it has {count}, numbered from 0")
}
