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
    /// [`QuadStyle::texels_per_unit`](crate::QuadStyle::texels_per_unit) is zero or less.
    #[error("there must be more than 0 texels to a unit")]
    NoScale,
    /// The image is a volume, an array or a cube map.
    #[error("the image is not a single 2D picture")]
    NotFlatImage,
    /// The part of an image to show is empty, or reaches past the image.
    #[error("the region does not lie in the image of {} x {} texels", size.x, size.y)]
    RegionOutsideImage {
        /// Of the image.
        size: bevy::math::UVec2,
    },
    /// A sprite's indices do not fill its last row.
    #[error("{indices} indices do not make rows of {width}")]
    RaggedSprite {
        /// How many indices were given.
        indices: usize,
        /// The length of a row.
        width: u32,
    },
    /// A sprite, or the different glyphs of a text, would need too large a texture.
    #[error("it needs a texture of more than {limit} texels a side")]
    TextureTooLarge {
        /// The most that is allowed each way.
        limit: u32,
    },
    /// A sprite uses an index that its palette lacks.
    #[error("index {index} is past the end of a palette of {colors} colours")]
    NotInPalette {
        /// The first such index.
        index: u8,
        /// How many colours the palette has.
        colors: usize,
    },
    /// A font's size is zero or less, NaN or too large.
    #[error("a font size must be above 0 and at most {limit} texels")]
    FontSize {
        /// The most that is allowed.
        limit: f32,
    },
    /// Bevy could not lay the text out.
    #[error("the text could not be laid out: {0}")]
    Layout(String),
}
