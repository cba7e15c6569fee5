use crate::Answer;
use bevy::prelude::*;

/// One triangle of one entity. A point or a line counts as a triangle whose last corners repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TriangleId {
    /// The mesh entity.
    pub entity: Entity,
    /// The triangle's place in its mesh as given.
    pub triangle: u32,
}

/// What the GPU made of one triangle, from its vertices to its fate.
#[derive(Debug, Clone, PartialEq)]
pub struct TriangleReport {
    /// The question.
    pub id: TriangleId,
    /// `None` if the camera's scene has no such triangle.
    pub triangle: Option<TracedTriangle>,
}

impl Answer for TriangleReport {
    type Question = TriangleId;
}

/// A triangle after the vertex, clip and cull stages. A mesh that is left to Bevy is traced as
/// Glassbox would draw it.
#[derive(Debug, Clone, PartialEq)]
pub struct TracedTriangle {
    /// In the mesh's own order.
    pub corners: [TracedCorner; 3],
    /// What became of it.
    pub fate: Fate,
    /// Whether the culling camera sees its front.
    pub is_front: bool,
    /// On the screen, in square pixels: positive where its corners run anticlockwise. `None` if it
    /// reaches behind the eye or far off the screen.
    pub signed_area: Option<f32>,
    /// What the six planes of the clip volume leave of it. Empty if nothing.
    pub polygon: Vec<PolygonCorner>,
}

/// A corner of a [`TracedTriangle`].
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct TracedCorner {
    /// Of its vertex in the mesh.
    pub index: u32,
    /// In the mesh's own space, after morphing, skinning and the vertex program.
    pub local: Vec3,
    /// Likewise; zero if the mesh has no normals.
    pub normal: Vec3,
    /// In the world.
    pub world: Vec3,
    /// In clip space, by Bevy's convention.
    pub clip: Vec4,
}

/// A corner of a clipped triangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PolygonCorner {
    /// In clip space, by Bevy's convention.
    pub clip: Vec4,
    /// In the world.
    pub world: Vec3,
    /// The plane that made it. `None` for a corner of the triangle itself.
    pub cut_by: Option<ClipPlane>,
}

/// A plane of the clip volume.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ClipPlane {
    /// z = w.
    Near,
    /// z = 0.
    Far,
    /// x = -w.
    Left,
    /// x = w.
    Right,
    /// y = -w.
    Bottom,
    /// y = w.
    Top,
}

impl ClipPlane {
    /// In the order in which they cut.
    pub const ALL: [Self; 6] = [
        Self::Near,
        Self::Far,
        Self::Left,
        Self::Right,
        Self::Bottom,
        Self::Top,
    ];

    /// In lower case, for a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Near => "near",
            Self::Far => "far",
            Self::Left => "left",
            Self::Right => "right",
            Self::Bottom => "bottom",
            Self::Top => "top",
        }
    }
}

/// What becomes of a triangle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fate {
    /// It comes after `Assembly::first_triangles`.
    NotSubmitted,
    /// All three corners are beyond one plane of the clip volume.
    Outside,
    /// It faces the culled way.
    BackFacing,
    /// It has no area, or there is no sample within its bounding box.
    TooSmall,
    /// It went to a rasterizer.
    Rasterized,
}
