//! The heap's records, as `assembly.wgsl` reads them.

use bytemuck::{Pod, Zeroable};

/// A run of triangles with its bounds, in the mesh's own space.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ClusterRecord {
    /// Of the bounding box.
    pub center: [f32; 3],
    /// The place of its first triangle, in the order in which the mesh was cut.
    pub first: u32,
    /// Of the bounding box.
    pub half_size: [f32; 3],
    pub triangle_count: u32,
    /// A unit vector amid the face normals.
    pub cone_axis: [f32; 3],
    /// The cosine of the widest angle from the axis to a face normal. Useless unless positive.
    pub cone_cos: f32,
}

/// Cell `n` of a mesh's triangles answers two questions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TriangleRecord {
    /// The vertices of the mesh's triangle number `n`.
    pub indices: [u32; 3],
    /// The number of the triangle that has place `n` in the order in which the mesh was cut.
    pub in_this_place: u32,
}

/// One mesh entity in one view.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DrawRecord {
    /// Its slot among the model matrices.
    pub transform: u32,
    /// Heap address of the mesh's triangles.
    pub triangles: u32,
    /// Heap address of the mesh's first vertex stream.
    pub vertices: u32,
    /// The length of each vertex stream.
    pub vertex_count: u32,
    /// The constants below.
    pub flags: u32,
    /// The material's place in its bindless bind group.
    pub material_slot: u32,
    /// Heap address of a [`ClusterRecord`] for the whole mesh.
    pub whole_mesh: u32,
    pub padding: u32,
    /// Linear.
    pub base_color: [f32; 4],
    /// The linear part of the material's UV transform, by columns.
    pub uv_scale: [f32; 4],
}

impl DrawRecord {
    pub const CULLS_FRONT: u32 = 1;
    pub const CULLS_BACK: u32 = 2;
    pub const DOUBLE_SIDED: u32 = 4;
    pub const RECEIVES_SHADOWS: u32 = 8;
}

/// One for each cluster of each draw. Link `n` also stands for the ids from `n * CLUSTER_SIZE + 1`
/// on, which are all of the same draw, so a single load takes an id to its mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LinkRecord {
    /// Index of the draw.
    pub draw: u32,
    /// Index of the draw's shading bin.
    pub bin: u32,
    /// The id of the draw's triangle number 0.
    pub first_id: u32,
    /// Heap address of the [`ClusterRecord`].
    pub cluster: u32,
}
