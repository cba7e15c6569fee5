//! Checks a Bevy mesh and lays it out in the heap.
//!
//! A mesh's block holds, in order: a [`ClusterRecord`] for the whole of it, one for each cluster, the
//! table of triangles, and the vertex streams.

use super::{
    clusters::{self, CLUSTER_SIZE},
    records::{ClusterRecord, DrawFlags},
    triangle_table::{TableFormat, triangles_of},
    vertex_streams::Vertices,
};
use crate::{
    LeftToBevy,
    heap::{Block, Heap, cells_of},
};
use bevy::{math::bounding::Aabb3d, mesh::PrimitiveTopology, prelude::*};

/// A mesh in the heap.
pub(crate) struct PackedMesh {
    block: Block,
    /// Where the vertex streams start in `block`.
    first_vertex: u32,
    pub triangle_count: u32,
    pub vertex_count: u32,
    pub morph_count: u32,
    /// `None` if it may be skinned or morphed.
    pub bounds: Option<Aabb3d>,
    /// Its attributes, its [`TableFormat`], and whether it is of points or lines.
    pub flags: DrawFlags,
}

impl PackedMesh {
    pub fn new(mesh: &Mesh, heap: &mut Heap) -> Result<Self, LeftToBevy> {
        let vertices = Vertices::of(mesh)?;
        let mut triangles = triangles_of(mesh, vertices.positions.len())?;
        let format = TableFormat::of(mesh, &vertices);
        let first_triangle = first_triangle(triangles.len());
        let first_vertex = first_triangle + format.cell_count(triangles.len());
        let block =
            (heap.allocate(first_vertex + vertices.cell_count())).ok_or(LeftToBevy::TooLarge)?;

        let clusters = clusters::cut(&mut triangles, vertices.positions, format.run_length());
        let whole = clusters::union(&clusters);
        let is_rigid =
            vertices.morph_count() == 0 && !vertices.flags().contains(DrawFlags::JOINT_WEIGHTS);
        heap.write(&block, 0, &[whole]);
        heap.write(&block, cells_of::<ClusterRecord>(), &clusters);
        let mut vertex_cells = vertices.cells();
        heap.write(
            &block,
            first_triangle,
            &format.pack(&triangles, &mut vertex_cells),
        );
        heap.write(&block, first_vertex, &vertex_cells);
        Ok(Self {
            block,
            first_vertex: first_vertex as u32,
            triangle_count: triangles.len() as u32,
            vertex_count: vertices.positions.len() as u32,
            bounds: (is_rigid && !triangles.is_empty())
                .then(|| Aabb3d::new(whole.center, whole.half_size)),
            morph_count: vertices.morph_count() as u32,
            flags: vertices.flags()
                | format.flags()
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
        self.block.address() + self.first_vertex
    }
}

fn first_triangle(triangle_count: usize) -> usize {
    (1 + triangle_count.div_ceil(CLUSTER_SIZE)) * cells_of::<ClusterRecord>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::mesh::Indices;

    /// What the heap holds of a mesh that is drawn once, over what Bevy's buffers hold of it.
    fn size_against_bevys(mesh: &Mesh) -> f32 {
        let vertices = Vertices::of(mesh).unwrap();
        let triangles = triangles_of(mesh, vertices.positions.len()).unwrap().len();
        let table = TableFormat::of(mesh, &vertices).cell_count(triangles);
        let links = triangles.div_ceil(CLUSTER_SIZE);
        let cells = first_triangle(triangles) + table + vertices.cell_count() + links;
        let indices = mesh.get_index_buffer_bytes().unwrap_or_default();
        (cells * size_of::<crate::heap::Cell>()) as f32
            / (mesh.get_vertex_buffer_size() + indices.len()) as f32
    }

    #[test]
    fn a_triangle_list_takes_at_most_half_as_much_again_as_in_bevy() {
        let grid = |cuts| Plane3d::default().mesh().subdivisions(cuts).build();
        let short = Vec::from_iter(grid(100).indices().unwrap().iter().map(|it| it as u16));
        for mut mesh in [
            grid(300),
            grid(100),
            grid(100).with_inserted_indices(Indices::U16(short)),
            grid(100).with_duplicated_vertices(),
            grid(300).with_duplicated_vertices(),
        ] {
            assert!(size_against_bevys(&mesh) <= 1.5);
            for attribute in [Mesh::ATTRIBUTE_UV_0, Mesh::ATTRIBUTE_NORMAL] {
                mesh.remove_attribute(attribute);
                assert!(size_against_bevys(&mesh) <= 1.5, "without {attribute:?}");
            }
        }
    }
}
