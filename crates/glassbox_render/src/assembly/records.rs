//! The heap's records, as `assembly.wgsl` and `draw.wgsl` read them.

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

/// Record `n` of a mesh's triangles answers two questions.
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
    /// [`DrawFlags`].
    pub flags: u32,
    /// Where its [`StyleRecord`] is, from the view's first draw record.
    pub style: u32,
    /// Heap address of a [`ClusterRecord`] for the whole mesh.
    pub whole_mesh: u32,
    /// Where its joints and morph weights are among the poses.
    pub pose: u32,
}

/// What many draws have in common, mostly from their material.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StyleRecord {
    /// The material's place in its bindless bind group.
    pub material_slot: u32,
    /// In steps of a float.
    pub depth_bias: f32,
    /// In pixels.
    pub line_radius: f32,
    pub point_radius: f32,
    /// Linear.
    pub base_color: [f32; 4],
    /// The material's UV transform, by columns.
    pub uv_transform: [f32; 6],
    /// Of the base colour texture; zero without one.
    pub texture_size: [f32; 2],
    /// The four distances of a `VisibilityRange`.
    pub range: [f32; 4],
    /// The morph targets that have weights.
    pub morph_count: u32,
    pub padding: [u32; 3],
}

bitflags::bitflags! {
    /// What a draw has and does. `draw.wgsl` has the same numbers.
    #[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
    pub(crate) struct DrawFlags: u32 {
        // The vertex streams that follow the first, in this order.
        const SECOND_STREAM = 0x1;
        const COLORS = 0x2;
        const SECOND_UVS = 0x4;
        const JOINT_INDICES = 0x8;
        const JOINT_WEIGHTS = 0x10;

        const NORMALS = 0x20;
        const UVS = 0x40;
        const TANGENTS = 0x80;
        /// Its material reads every texture at the second UV set.
        const USES_SECOND_UVS = 0x100;
        const SKINNED = 0x200;
        const MORPHED = 0x400;
        const POINTS = 0x800;
        const LINES = 0x1000;
        const MASKED = 0x2000;
        const BIASED = 0x4000;
        /// It has a `VisibilityRange`, which may have margins and may measure from its box's centre.
        const RANGED = 0x8000;
        const CROSSFADES = 0x1_0000;
        const RANGE_FROM_CENTER = 0x2_0000;
        /// Which way the corners of the triangles that are dropped run on the screen.
        const CULLS_CLOCKWISE = 0x4_0000;
        const CULLS_ANTICLOCKWISE = 0x8_0000;
        const FRONT_IS_CLOCKWISE = 0x10_0000;
        const DOUBLE_SIDED = 0x20_0000;
        const RECEIVES_SHADOWS = 0x40_0000;
        const UNLIT = 0x80_0000;
        /// Bevy draws it. It is listed for the probes alone.
        const WITNESS = 0x100_0000;
        /// Its mesh's `TableFormat`, if that is not the wide one.
        const NARROW_TRIANGLES = 0x200_0000;
        const IMPLIED_TRIANGLES = 0x400_0000;
        /// A depth map moves its UVs.
        const PARALLAX = 0x800_0000;
        /// That, and one of its textures has mip levels.
        const MIPPED_PARALLAX = 0x1000_0000;
    }
}

impl DrawFlags {
    /// The attributes that a fragment can have.
    pub const ATTRIBUTES: Self = Self::NORMALS
        .union(Self::UVS)
        .union(Self::TANGENTS)
        .union(Self::COLORS)
        .union(Self::USES_SECOND_UVS);
    pub const STROKES: Self = Self::POINTS.union(Self::LINES);
    pub const RELIEF: Self = Self::PARALLAX.union(Self::MIPPED_PARALLAX);
    pub const CULLS: Self = Self::CULLS_CLOCKWISE.union(Self::CULLS_ANTICLOCKWISE);
    /// What moves vertices or changes what a primitive is. Few draws have any of it.
    pub const SHAPE: Self = Self::SKINNED.union(Self::MORPHED).union(Self::STROKES);
    /// What takes fragments away, or moves them.
    pub const FRAGMENTS: Self = Self::MASKED
        .union(Self::BIASED)
        .union(Self::RANGED)
        .union(Self::CROSSFADES);
    /// What costs little to test, and so is never compiled out of shading.
    pub const SIDES_AND_LIGHT: Self = Self::FRONT_IS_CLOCKWISE
        .union(Self::DOUBLE_SIDED)
        .union(Self::RECEIVES_SHADOWS)
        .union(Self::UNLIT);

    /// These flags if `condition` holds, and none otherwise.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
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
