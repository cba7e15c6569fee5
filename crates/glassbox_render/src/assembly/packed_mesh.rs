//! Checks a Bevy mesh and lays it out in the heap.
//!
//! A mesh's block holds, in order: a [`ClusterRecord`] for the whole of it, one for each cluster, a
//! [`TriangleRecord`] for each triangle, and the vertex streams.

use super::{
    clusters::{self, CLUSTER_SIZE},
    records::{ClusterRecord, DrawFlags, TriangleRecord},
    vertex_streams::Vertices,
};
use crate::{
    LeftToBevy,
    heap::{Block, Heap, cells_of},
};
use bevy::{
    math::bounding::Aabb3d,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

/// A mesh in the heap.
pub(crate) struct PackedMesh {
    block: Block,
    pub triangle_count: u32,
    pub vertex_count: u32,
    pub morph_count: u32,
    /// `None` if it may be skinned or morphed.
    pub bounds: Option<Aabb3d>,
    /// Its attributes, and whether it is of points or lines.
    pub flags: DrawFlags,
}

impl PackedMesh {
    pub fn new(mesh: &Mesh, heap: &mut Heap) -> Result<Self, LeftToBevy> {
        let vertices = Vertices::of(mesh)?;
        let mut triangles = triangles(mesh, vertices.positions.len())?;
        let first_triangle = first_triangle(triangles.len());
        let first_vertex = first_triangle + triangles.len();
        let block =
            (heap.allocate(first_vertex + vertices.cell_count())).ok_or(LeftToBevy::TooLarge)?;

        let clusters = clusters::cut(&mut triangles, vertices.positions);
        let whole = clusters::union(&clusters);
        let is_rigid =
            vertices.morph_count() == 0 && !vertices.flags().contains(DrawFlags::JOINT_WEIGHTS);
        heap.write(&block, 0, &[whole]);
        heap.write(&block, cells_of::<ClusterRecord>(), &clusters);
        heap.write(&block, first_triangle, &triangles);
        heap.write(&block, first_vertex, &vertices.cells());
        Ok(Self {
            block,
            triangle_count: triangles.len() as u32,
            vertex_count: vertices.positions.len() as u32,
            bounds: (is_rigid && !triangles.is_empty())
                .then(|| Aabb3d::new(whole.center, whole.half_size)),
            morph_count: vertices.morph_count() as u32,
            flags: vertices.flags()
                | match mesh.primitive_topology() {
                    PrimitiveTopology::PointList => DrawFlags::POINTS,
                    PrimitiveTopology::LineList | PrimitiveTopology::LineStrip => DrawFlags::LINES,
                    _ => DrawFlags::empty(),
                },
        })
    }

    pub fn cluster_count(&self) -> u32 {
        self.triangle_count.div_ceil(CLUSTER_SIZE as u32)
    }

    pub fn whole_mesh_address(&self) -> u32 {
        self.block.address()
    }

    pub fn cluster_address(&self, index: u32) -> u32 {
        self.block.address() + (1 + index) * cells_of::<ClusterRecord>() as u32
    }

    pub fn triangles_address(&self) -> u32 {
        self.block.address() + first_triangle(self.triangle_count as usize) as u32
    }

    pub fn vertices_address(&self) -> u32 {
        self.triangles_address() + self.triangle_count
    }
}

fn first_triangle(triangle_count: usize) -> usize {
    (1 + triangle_count.div_ceil(CLUSTER_SIZE)) * cells_of::<ClusterRecord>()
}

/// The mesh's triangles in the order given, with every index checked, as shaders check none.
/// A line or a point becomes a triangle whose last corners repeat.
fn triangles(mesh: &Mesh, vertex_count: usize) -> Result<Vec<TriangleRecord>, LeftToBevy> {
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
