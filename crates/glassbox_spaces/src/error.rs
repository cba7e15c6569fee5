//! What is said of values that no matrix can be made from.

use thiserror::Error;

/// Why a transform or projection is impossible. Displays as a short sentence fit to stand beside
/// a control.
#[derive(Error, Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpaceError {
    /// A value, or a product of values, is not finite.
    #[error("a number is NaN, infinite or too large")]
    NotFinite,
    /// A matrix has no inverse, as after a scale of zero.
    #[error("the matrix is singular: it flattens space")]
    Singular,
    /// A [`Step::Matrix`](crate::Step::Matrix) is projective.
    #[error("the bottom row must be 0, 0, 0, 1")]
    NotAffine,
    /// An axis or a normal is the zero vector.
    #[error("an axis or a normal needs a length")]
    ZeroDirection,
    /// A field of view is not between zero and a half turn.
    #[error("the field of view must lie between 0° and 180°")]
    FieldOfView,
    /// A perspective's near plane is at or behind the eye.
    #[error("near must be more than 0")]
    NearNotPositive,
    /// The near plane is at or beyond the far one.
    #[error("near must be less than far")]
    NearBeyondFar,
    /// An orthographic box has no far plane.
    #[error("an orthographic view needs a finite far plane")]
    InfiniteBox,
    /// The left plane is at or past the right one.
    #[error("the view has no width: left must be less than right")]
    NoWidth,
    /// The bottom plane is at or above the top one.
    #[error("the view has no height: bottom must be less than top")]
    NoHeight,
}
