//! Reads a mesh asset without panicking, whatever it lacks.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues},
    prelude::*,
};

pub const ONLY_ON_GPU: &str = "The app keeps this mesh on the GPU alone, so it cannot be listed or \
    edited. RenderAssetUsages::MAIN_WORLD would keep a copy.";

/// A mesh whose vertices the main world still has.
#[derive(Clone, Copy)]
pub struct MeshData<'a> {
    pub mesh: &'a Mesh,
    positions: &'a [[f32; 3]],
    normals: &'a [[f32; 3]],
    indices: Option<&'a Indices>,
}

impl<'a> MeshData<'a> {
    pub fn of(mesh: &'a Mesh) -> Option<Self> {
        if !mesh.asset_usage.contains(RenderAssetUsages::MAIN_WORLD) {
            return None;
        }
        let vectors = |of: MeshVertexAttribute| mesh.try_attribute(of).ok()?.as_float3();
        Some(Self {
            mesh,
            positions: vectors(Mesh::ATTRIBUTE_POSITION)?,
            normals: vectors(Mesh::ATTRIBUTE_NORMAL).unwrap_or_default(),
            indices: mesh.try_indices().ok(),
        })
    }

    pub fn vertex_count(self) -> u32 {
        self.positions.len() as u32
    }

    pub fn position(self, vertex: u32) -> Option<Vec3> {
        self.positions.get(vertex as usize).copied().map(Vec3::from)
    }

    pub fn normal(self, vertex: u32) -> Option<Vec3> {
        self.normals.get(vertex as usize).copied().map(Vec3::from)
    }

    pub fn uv(self, vertex: u32) -> Option<Vec2> {
        match self.mesh.try_attribute(Mesh::ATTRIBUTE_UV_0).ok()? {
            VertexAttributeValues::Float32x2(uvs) => Some(Vec2::from(*uvs.get(vertex as usize)?)),
            _ => None,
        }
    }

    pub fn color(self, vertex: u32) -> Option<[f32; 4]> {
        match self.mesh.try_attribute(Mesh::ATTRIBUTE_COLOR).ok()? {
            VertexAttributeValues::Float32x4(colors) => colors.get(vertex as usize).copied(),
            _ => None,
        }
    }

    /// What one of its elements is called, and how many corners that has.
    pub fn element(self) -> (&'static str, usize) {
        match self.mesh.primitive_topology() {
            PrimitiveTopology::PointList => ("Point", 1),
            PrimitiveTopology::LineList | PrimitiveTopology::LineStrip => ("Line", 2),
            PrimitiveTopology::TriangleList | PrimitiveTopology::TriangleStrip => ("Triangle", 3),
        }
    }

    pub fn is_indexed(self) -> bool {
        self.indices.is_some()
    }

    /// Of its triangles, lines or points.
    pub fn element_count(self) -> u32 {
        let indices = self.indices.map_or(self.positions.len(), Indices::len) as u32;
        match self.mesh.primitive_topology() {
            PrimitiveTopology::PointList => indices,
            PrimitiveTopology::LineList => indices / 2,
            PrimitiveTopology::LineStrip => indices.saturating_sub(1),
            PrimitiveTopology::TriangleList => indices / 3,
            PrimitiveTopology::TriangleStrip => indices.saturating_sub(2),
        }
    }

    /// The vertices of a triangle, line or point, with the last repeated to make three.
    pub fn corners(self, element: u32) -> Option<[u32; 3]> {
        let [a, b, c] = self.places(element).map(|place| self.index(place));
        Some([a?, b?, c?])
    }

    /// Where in the list of indices those vertices are named.
    pub fn places(self, element: u32) -> [usize; 3] {
        let n = element as usize;
        match self.mesh.primitive_topology() {
            PrimitiveTopology::PointList => [n; 3],
            PrimitiveTopology::LineList => [2 * n, 2 * n + 1, 2 * n + 1],
            PrimitiveTopology::LineStrip => [n, n + 1, n + 1],
            PrimitiveTopology::TriangleList => [3 * n, 3 * n + 1, 3 * n + 2],
            // Every other triangle of a strip is turned over, so that all wind one way.
            PrimitiveTopology::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
        }
    }

    /// The first element that has `vertex`, and as which corner.
    pub fn first_use(self, vertex: u32) -> Option<(u32, usize)> {
        (0..self.element_count()).find_map(|element| {
            let corner = self.corners(element)?.iter().position(|at| *at == vertex)?;
            Some((element, corner))
        })
    }

    /// The name and size in bytes of each attribute, and then of the indices.
    pub fn memory(self) -> Vec<(&'static str, usize)> {
        let attributes = self.mesh.try_attributes().into_iter().flatten();
        let attributes = attributes.map(|(of, values)| {
            let name = of.name.trim_start_matches("Vertex_");
            (name, values.get_bytes().len())
        });
        let indices = self.indices.map(|indices| match indices {
            Indices::U16(list) => ("16-bit indices", size_of_val(&list[..])),
            Indices::U32(list) => ("32-bit indices", size_of_val(&list[..])),
        });
        attributes.chain(indices).collect()
    }

    /// Up to `limit` positions with their normals, spread evenly through the mesh.
    pub fn some_normals(self, limit: usize) -> Vec<(Vec3, Vec3)> {
        let stride = self.normals.len().div_ceil(limit).max(1);
        let vertices = (0..self.normals.len() as u32).step_by(stride);
        let pairs = vertices.filter_map(|vertex| self.position(vertex).zip(self.normal(vertex)));
        pairs.collect()
    }

    /// `None` for an index that names no vertex, such as the one that restarts a strip.
    fn index(self, place: usize) -> Option<u32> {
        let index = match self.indices {
            Some(Indices::U16(list)) => u32::from(*list.get(place)?),
            Some(Indices::U32(list)) => *list.get(place)?,
            None => u32::try_from(place).ok()?,
        };
        (index < self.vertex_count()).then_some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn four_vertices(topology: PrimitiveTopology) -> Mesh {
        Mesh::new(topology, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![Vec3::ZERO; 4])
    }

    #[test]
    fn lines_repeat_their_end_and_bad_indices_give_nothing() {
        let mesh = four_vertices(PrimitiveTopology::LineList)
            .with_inserted_indices(Indices::U16(vec![3, 1, 0, 9]));
        let data = MeshData::of(&mesh).unwrap();
        let lines = [0, 1, 2].map(|line| data.corners(line));
        assert_eq!(lines, [Some([3, 1, 1]), None, None]);
        assert_eq!([1, 2].map(|at| data.first_use(at)), [Some((0, 1)), None]);
    }

    #[test]
    fn a_mesh_that_lives_on_the_gpu_is_not_read() {
        let mut mesh = four_vertices(PrimitiveTopology::PointList);
        mesh.asset_usage = RenderAssetUsages::RENDER_WORLD;
        assert!(MeshData::of(&mesh).is_none());
    }
}
