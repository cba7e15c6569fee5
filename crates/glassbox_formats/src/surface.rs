//! Indexed triangles as any format gives them, and their way into a Bevy mesh.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    platform::collections::HashMap,
    prelude::*,
};

use crate::normals::{bits, corner_normals};

/// Each attribute has one value for each position, or is empty.
#[derive(Debug, PartialEq)]
pub(crate) struct Surface {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// With the origin at the top left, as Bevy has it.
    pub uvs: Vec<Vec2>,
    /// Linear RGBA.
    pub colors: Vec<Vec4>,
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// Makes the normals anew if there are none, or if any has no direction.
    pub(crate) fn into_mesh(self) -> Mesh {
        let unit_normals: Option<Vec<_>> = self
            .normals
            .iter()
            .map(|normal| normal.try_normalize())
            .collect();
        let surface = match unit_normals {
            Some(normals) if !normals.is_empty() => Self { normals, ..self },
            _ => self.with_made_normals(),
        };

        let mut mesh = Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        );
        mesh.insert_indices(Indices::U32(surface.triangles.into_flattened()));
        mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, surface.positions);
        mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, surface.normals);
        if !surface.uvs.is_empty() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, surface.uvs);
        }
        if !surface.colors.is_empty() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, surface.colors);
        }
        mesh
    }

    /// Repeats a vertex only where a crease gives it more than one normal.
    fn with_made_normals(mut self) -> Self {
        let corner_normals = corner_normals(&self.positions, &self.triangles);
        let mut new_vertices = HashMap::with_capacity(self.positions.len());
        let mut sources = Vec::new();
        let mut normals = Vec::new();
        for (vertex, normal) in self
            .triangles
            .as_flattened_mut()
            .iter_mut()
            .zip(corner_normals)
        {
            let source = *vertex;
            *vertex = *new_vertices
                .entry((source, bits(normal)))
                .or_insert_with(|| {
                    sources.push(source);
                    normals.push(normal);
                    sources.len() as u32 - 1
                });
        }
        Self {
            positions: gather(&self.positions, &sources),
            normals,
            uvs: gather(&self.uvs, &sources),
            colors: gather(&self.colors, &sources),
            triangles: self.triangles,
        }
    }
}

/// An absent attribute stays absent.
fn gather<T: Copy>(attribute: &[T], vertices: &[u32]) -> Vec<T> {
    let value = |&vertex: &u32| attribute.get(vertex as usize).copied();
    vertices.iter().map_while(value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two triangles hinged on the x axis. The first lies in the plane z = 0.
    fn hinge(tip: Vec3, normals: Vec<Vec3>) -> Mesh {
        let surface = Surface {
            positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y, tip],
            normals,
            uvs: Vec::new(),
            colors: Vec::new(),
            triangles: vec![[0, 1, 2], [1, 0, 3]],
        };
        surface.into_mesh()
    }

    fn normals(mesh: &Mesh) -> &[[f32; 3]] {
        mesh.attribute(Mesh::ATTRIBUTE_NORMAL)
            .unwrap()
            .as_float3()
            .unwrap()
    }

    #[test]
    fn vertices_are_shared_where_smooth_and_repeated_at_a_crease() {
        let gentle = hinge(Vec3::new(0.0, -1.0, 0.5), Vec::new());
        assert_eq!(gentle.count_vertices(), 4);
        let square = hinge(Vec3::Z, Vec::new());
        assert_eq!(
            normals(&square),
            [[[0.0, 0.0, 1.0]; 3], [[0.0, 1.0, 0.0]; 3]].concat()
        );
    }

    #[test]
    fn given_normals_are_kept_unless_they_are_zero() {
        let given = hinge(Vec3::NEG_Y, vec![2.0 * Vec3::X; 4]);
        assert_eq!(normals(&given), [[1.0, 0.0, 0.0]; 4]);
        let zero = hinge(Vec3::NEG_Y, vec![Vec3::ZERO; 4]);
        assert_eq!(normals(&zero), [[0.0, 0.0, 1.0]; 4]);
    }
}
