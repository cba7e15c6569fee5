//! Turns the two-sided triangles of mirrored nodes, so that their fronts stay in front.
//!
//! For a mirrored node Bevy culls the other side, but still tells front from back by winding. So it
//! lights a two-sided surface as if from behind.

use std::collections::HashMap;

use bevy::math::{Mat4, Vec3};
use gltf::json::{Index, Mesh, Node, Root, mesh::Mode, validation::Checked::Valid};

use super::{accessors::Elements, document::Document, meshes};
use crate::{error::FormatError, triangulate::strip};

/// The nodes must be known to form trees.
pub(super) fn mend(document: &mut Document) -> Result<(), FormatError> {
    let mut turned = HashMap::new();
    for node in mirrored_nodes(&document.root) {
        // A skin puts its mesh where its joints are, whatever the node's transform.
        let Node {
            mesh: Some(mesh),
            skin: None,
            ..
        } = document.root.nodes[node]
        else {
            continue;
        };
        let copy = match turned.get(&mesh) {
            Some(&copy) => copy,
            None => turn(document, mesh)?,
        };
        turned.insert(mesh, copy);
        document.root.nodes[node].mesh = Some(copy);
    }
    Ok(())
}

/// In order.
fn mirrored_nodes(root: &Root) -> Vec<usize> {
    let mut is_mirrored = vec![false; root.nodes.len()];
    let tops = root.scenes.iter().flat_map(|scene| &scene.nodes);
    let mut waiting: Vec<_> = tops.map(|top| (top.value(), false)).collect();
    while let Some((number, parent_is_mirrored)) = waiting.pop() {
        let node = &root.nodes[number];
        let scale = Mat4::from_scale(node.scale.map_or(Vec3::ONE, Vec3::from));
        let matrix = node.matrix.as_ref().map_or(scale, Mat4::from_cols_array);
        is_mirrored[number] = parent_is_mirrored != (matrix.determinant() < 0.0);
        let children = node.children.iter().flatten();
        waiting.extend(children.map(|child| (child.value(), is_mirrored[number])));
    }
    (0..root.nodes.len())
        .filter(|&number| is_mirrored[number])
        .collect()
}

/// Gives a turned copy, or the same mesh if it has nothing to turn.
fn turn(document: &mut Document, mesh: Index<Mesh>) -> Result<Index<Mesh>, FormatError> {
    let mut copy = document.root.meshes[mesh.value()].clone();
    let mut is_changed = false;
    for primitive in &mut copy.primitives {
        let materials = &document.root.materials;
        if !(primitive.material).is_some_and(|index| materials[index.value()].double_sided) {
            continue;
        }
        let indices = meshes::indices(document, primitive, mesh.value())?;
        let triangles: Vec<_> = match primitive.mode.unwrap() {
            Mode::Triangles => indices.as_chunks().0.to_vec(),
            Mode::TriangleStrip if indices.len() >= 3 => strip(&indices).collect(),
            _ => continue,
        };
        let turned: Vec<_> = (triangles.into_iter().flat_map(|[a, b, c]| [a, c, b])).collect();
        primitive.indices = Some(document.push_accessor(&Elements::of_indices(&turned)));
        primitive.mode = Valid(Mode::Triangles);
        is_changed = true;
    }
    Ok(match is_changed {
        true => document.root.push(copy),
        false => mesh,
    })
}
