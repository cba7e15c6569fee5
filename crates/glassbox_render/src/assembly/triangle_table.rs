//! A mesh's triangles, and the least room that holds them. `load_triangle` in `assembly.wgsl` reads them.

use super::{
    records::{DrawFlags, TriangleRecord},
    vertex_streams::Vertices,
};
use crate::{LeftToBevy, heap::Cell};
use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use std::borrow::Cow;

/// What 16 bits can count.
const NARROW_COUNT: usize = 1 << 16;

/// How a mesh's [`TriangleRecord`]s are stored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum TableFormat {
    /// A cell to each.
    Wide,
    /// Two to a cell, with the low 16 bits of each word.
    Narrow,
    /// No table. The indices follow from a triangle's number, and `in_this_place` takes the word of
    /// the first vertex stream that has no normal to hold.
    Implied,
}

impl TableFormat {
    pub fn of(mesh: &Mesh, vertices: &Vertices) -> Self {
        let has_normals = (vertices.flags()).intersects(DrawFlags::NORMALS | DrawFlags::TANGENTS);
        if mesh.indices().is_none() && !mesh.primitive_topology().is_strip() && !has_normals {
            Self::Implied
        } else if vertices.positions.len() <= NARROW_COUNT {
            Self::Narrow
        } else {
            Self::Wide
        }
    }

    pub fn flags(self) -> DrawFlags {
        match self {
            Self::Wide => DrawFlags::empty(),
            Self::Narrow => DrawFlags::NARROW_TRIANGLES,
            Self::Implied => DrawFlags::IMPLIED_TRIANGLES,
        }
    }

    /// Triangles may change places only within runs of this many. A narrow record's place then gives
    /// the high bits of its `in_this_place`.
    pub fn run_length(self) -> usize {
        match self {
            Self::Narrow => NARROW_COUNT,
            Self::Wide | Self::Implied => usize::MAX,
        }
    }

    pub fn cell_count(self, triangle_count: usize) -> usize {
        match self {
            Self::Wide => triangle_count,
            Self::Narrow => triangle_count.div_ceil(2),
            Self::Implied => 0,
        }
    }

    /// The table's cells. What needs none goes into `vertex_cells`.
    pub fn pack<'a>(
        self,
        triangles: &'a [TriangleRecord],
        vertex_cells: &mut [Cell],
    ) -> Cow<'a, [Cell]> {
        let records: &[Cell] = bytemuck::cast_slice(triangles);
        match self {
            Self::Wide => records.into(),
            Self::Narrow => Cow::from_iter(records.chunks(2).map(|pair| {
                let narrowed = [pair[0], pair[pair.len() - 1]].map(|it| it.map(|word| word as u16));
                bytemuck::cast(narrowed)
            })),
            Self::Implied => {
                for (cell, triangle) in vertex_cells.iter_mut().zip(triangles) {
                    cell[3] = triangle.in_this_place;
                }
                Cow::default()
            }
        }
    }
}

/// The mesh's triangles in the order given, with every index checked, as shaders check none.
/// A line or a point becomes a triangle whose last corners repeat.
pub(crate) fn triangles_of(
    mesh: &Mesh,
    vertex_count: usize,
) -> Result<Vec<TriangleRecord>, LeftToBevy> {
    let converted: Vec<u32>;
    let (indices, restart) = match mesh.indices() {
        Some(Indices::U32(indices)) => (indices, u32::MAX),
        Some(Indices::U16(indices)) => {
            converted = indices.iter().map(|&index| index.into()).collect();
            (&converted, u16::MAX.into())
        }
        None => {
            converted = (0..vertex_count as u32).collect();
            (&converted, u32::MAX)
        }
    };
    let strips = || indices.split(|&index| index == restart);
    let triangles = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => numbered(indices.as_chunks().0.iter().copied()),
        PrimitiveTopology::TriangleStrip => numbered(strips().flat_map(unroll_strip)),
        PrimitiveTopology::LineList => {
            numbered(indices.as_chunks().0.iter().map(|&[a, b]| [a, b, b]))
        }
        PrimitiveTopology::LineStrip => {
            numbered(strips().flat_map(|strip| strip.windows(2).map(|w| [w[0], w[1], w[1]])))
        }
        PrimitiveTopology::PointList => numbered(indices.iter().map(|&index| [index; 3])),
    };
    let indices = triangles.iter().flat_map(|triangle| triangle.indices);
    if indices
        .max()
        .is_some_and(|index| index as usize >= vertex_count)
    {
        return Err(LeftToBevy::BadMesh("an index out of range"));
    }
    Ok(triangles)
}

fn numbered(triangles: impl Iterator<Item = [u32; 3]>) -> Vec<TriangleRecord> {
    (triangles.zip(0..))
        .map(|(indices, in_this_place)| TriangleRecord {
            indices,
            in_this_place,
        })
        .collect()
}

/// Every second triangle of a strip is turned over, so that all wind the same way.
fn unroll_strip(strip: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    (strip.windows(3).enumerate()).map(|(n, w)| [w[0], w[1 + n % 2], w[2 - n % 2]])
}
