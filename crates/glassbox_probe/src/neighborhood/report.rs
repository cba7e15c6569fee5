use crate::{Answer, TriangleId};
use bevy::prelude::*;

/// A few pixels close up: what each sample shows, and the true outlines of those triangles.
/// Positions are in the raster grid's pixels, from its top left.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Neighborhood {
    /// The question, cut to the grid and to [`Self::MAX_SIDE`].
    pub pixels: URect,
    /// Where a pixel's 1 or 4 samples lie within it.
    pub sample_offsets: Vec<Vec2>,
    /// For each sample, its winner's place in `outlines`. Row by row from the top; a pixel's
    /// samples stand together.
    pub winners: Vec<Option<usize>>,
    /// In the order of submission.
    pub outlines: Vec<Outline>,
}

impl Neighborhood {
    /// The most pixels across and down.
    pub const MAX_SIDE: u32 = 32;
}

impl Answer for Neighborhood {
    type Question = URect;
}

/// A triangle, point or line as the rasterizer got it: clipped, and snapped to the sub-pixel grid.
#[derive(Debug, Clone, PartialEq)]
pub struct Outline {
    /// Whose it is.
    pub id: TriangleId,
    /// One, unless clipping made a fan of it or `RasterMode` made strokes of it.
    pub shapes: Vec<Shape>,
}

/// What the rasterizer tests samples against, in the raster grid's pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// The samples inside three edges.
    Triangle {
        /// In the triangle's own order.
        corners: [Vec2; 3],
        /// For the edge opposite each corner: whether a sample exactly on it counts as inside.
        owns_ties: [bool; 3],
    },
    /// The samples within `radius` of a line, or of a point if its ends are the same.
    Stroke {
        /// One end.
        start: Vec2,
        /// The other.
        end: Vec2,
        /// Half its width.
        radius: f32,
        /// If not, it is one pixel thin: a point is a square, and a line stops at its ends.
        is_round: bool,
    },
}
