//! The ways to join a list of vertices.

use bevy::{mesh::PrimitiveTopology, prelude::*};

/// How a list of vertices is joined. As on a GPU, vertices left over at the end draw nothing.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Each vertex alone.
    Points,
    /// Separate lines: 0-1, 2-3, and so on.
    Lines,
    /// A polyline: 0-1, 1-2, and so on.
    LineStrip,
    /// A polyline that returns to its first vertex.
    LineLoop,
    /// Separate triangles: 0-1-2, 3-4-5, and so on.
    Triangles,
    /// Each vertex with the two before it, all wound like the first: 0-1-2, 2-1-3, and so on.
    TriangleStrip,
    /// Triangles around the first vertex: 0-1-2, 0-2-3, and so on.
    TriangleFan,
    /// One flat outline, concave or self-crossing, filled even-odd.
    ///
    /// It may lie in any plane; a warped one is split as its shadow on a plane through three of
    /// its points would be. The front is the side from which it runs anticlockwise. Where its
    /// loops run both ways the larger area decides, and in a tie its first turn does.
    Polygon,
}

impl Topology {
    /// Every topology: points, then lines, then the filled ones.
    pub const ALL: [Self; 8] = [
        Self::Points,
        Self::Lines,
        Self::LineStrip,
        Self::LineLoop,
        Self::Triangles,
        Self::TriangleStrip,
        Self::TriangleFan,
        Self::Polygon,
    ];

    /// The most points that the outline of a [`Polygon`](Self::Polygon) may have.
    pub const MAX_POLYGON_POINTS: usize = 8192;

    /// The most times that the outline of a [`Polygon`](Self::Polygon) may cross itself.
    pub const MAX_POLYGON_CROSSINGS: usize = 16_384;

    /// Its name, for a label.
    pub fn name(self) -> &'static str {
        match self {
            Self::Points => "Points",
            Self::Lines => "Lines",
            Self::LineStrip => "Line strip",
            Self::LineLoop => "Line loop",
            Self::Triangles => "Triangles",
            Self::TriangleStrip => "Triangle strip",
            Self::TriangleFan => "Triangle fan",
            Self::Polygon => "Polygon",
        }
    }

    /// How the GPU joins this mesh. Meshes do not remember being loops, fans or polygons: a loop
    /// reads as [`LineStrip`](Self::LineStrip), and the other two as [`Triangles`](Self::Triangles).
    pub fn of(mesh: &Mesh) -> Self {
        match mesh.primitive_topology() {
            PrimitiveTopology::PointList => Self::Points,
            PrimitiveTopology::LineList => Self::Lines,
            PrimitiveTopology::LineStrip => Self::LineStrip,
            PrimitiveTopology::TriangleList => Self::Triangles,
            PrimitiveTopology::TriangleStrip => Self::TriangleStrip,
        }
    }

    /// Whether it makes triangles.
    pub fn is_filled(self) -> bool {
        matches!(
            self,
            Self::Triangles | Self::TriangleStrip | Self::TriangleFan | Self::Polygon
        )
    }

    pub(crate) fn on_gpu(self) -> PrimitiveTopology {
        match self {
            Self::Points => PrimitiveTopology::PointList,
            Self::Lines => PrimitiveTopology::LineList,
            Self::LineStrip | Self::LineLoop => PrimitiveTopology::LineStrip,
            Self::Triangles | Self::TriangleFan | Self::Polygon => PrimitiveTopology::TriangleList,
            Self::TriangleStrip => PrimitiveTopology::TriangleStrip,
        }
    }
}
