//! A grid of surface points, and the triangles between them.

use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::ParametricSurface;
use crate::PrimitiveError;

/// A vertex at every corner of every cell, in rows along u.
pub(super) struct Grid {
    pub cells: UVec2,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
}

impl Grid {
    /// `vertex` gives the position and the unit normal at (u, v).
    pub fn new(
        cells: UVec2,
        vertex: impl Fn(Vec2) -> (Vec3, Vec3),
    ) -> Result<Self, PrimitiveError> {
        let limit = ParametricSurface::MAX_CELLS;
        if cells.min_element() == 0 || cells.max_element() > limit {
            return Err(PrimitiveError::CellCount { limit });
        }
        let uvs: Vec<Vec2> = (0..=cells.y)
            .flat_map(|v| (0..=cells.x).map(move |u| UVec2::new(u, v).as_vec2() / cells.as_vec2()))
            .collect();
        let vertices = uvs.iter().map(|&uv| match vertex(uv) {
            (position, normal) if position.is_finite() => Ok((position, normal)),
            _ => Err(PrimitiveError::NotFinite),
        });
        let (positions, normals) = vertices.collect::<Result<_, _>>()?;
        Ok(Self {
            cells,
            positions,
            normals,
            uvs,
        })
    }

    pub fn index(&self, u: u32, v: u32) -> usize {
        (v * (self.cells.x + 1) + u) as usize
    }

    /// Two triangles to a cell, anticlockwise in (u, v), less those that a pole collapses.
    pub fn into_mesh(self) -> Mesh {
        let mut indices = Vec::with_capacity(6 * self.cells.element_product() as usize);
        for v in 0..self.cells.y {
            for u in 0..self.cells.x {
                let [a, b, c, d] =
                    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(du, dv)| self.index(u + du, v + dv));
                for triangle in [[a, b, c], [a, c, d]] {
                    let [p, q, r] = triangle.map(|index| self.positions[index]);
                    if p != q && q != r && r != p {
                        indices.extend(triangle.map(|index| index as u32));
                    }
                }
            }
        }
        Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_indices(Indices::U32(indices))
    }
}
