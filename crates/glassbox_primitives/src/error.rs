//! Why a mesh could not be made.

/// Why a mesh could not be made. Displays as a short sentence, fit to stand beside a control.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PrimitiveError {
    /// A position, colour or dimension is NaN or infinite.
    #[error("a number is NaN or infinite")]
    NotFinite,
    /// A radius, height or side of a surface is below zero.
    #[error("a radius, height or side is negative")]
    NegativeDimension,
    /// There are colours, but not one for each point.
    #[error("there are {colors} colours for {points} points")]
    ColorCount {
        /// How many colours were given.
        colors: usize,
        /// How many points were given.
        points: usize,
    },
    /// There are more points than the topology allows.
    #[error("there are more than {limit} points")]
    TooManyPoints {
        /// The most that it allows.
        limit: usize,
    },
    /// A polygon's outline crosses itself too often.
    #[error("the outline crosses itself more than {limit} times")]
    TooManyCrossings {
        /// The most that is allowed.
        limit: usize,
    },
    /// The triangulation of a polygon failed.
    #[error("the outline could not be filled: {0}")]
    Unfillable(String),
    /// A surface has no cells along u or v, or too many.
    #[error("there must be from 1 to {limit} cells each way")]
    CellCount {
        /// The most that is allowed each way.
        limit: u32,
    },
    /// A point's radius or a line's width is negative, NaN or too large.
    #[error("a radius or width must be from 0 to {limit} pixels")]
    PixelSize {
        /// The most that is allowed.
        limit: f32,
    },
    /// Rejoining would leave no point, line or triangle.
    #[error("joined this way, the vertices draw nothing")]
    NothingToDraw,
    /// The mesh to rejoin is `RENDER_WORLD` only, and has given up its vertices.
    #[error("the mesh keeps its vertices on the GPU only")]
    OnlyOnGpu,
    /// The mesh to rejoin is malformed.
    #[error("the mesh {0}")]
    BadMesh(&'static str),
}
