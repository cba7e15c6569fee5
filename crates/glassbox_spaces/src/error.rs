//! What is said of values that no matrix can be made from.

use bevy::prelude::*;
use thiserror::Error;

use crate::{camera_guard::CameraGuard, steps::AppliedSteps};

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

/// Put by the plugin on an entity whose steps, or a 3D camera whose transform or projection, are
/// impossible, until they are mended.
///
/// What is impossible keeps its last good matrix. If it never had one, steps and transforms count
/// as the identity, and a projection as Bevy's default.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Impossible(pub SpaceError);

pub(crate) fn mark_impossible(
    mut commands: Commands,
    entities: Query<
        (
            Entity,
            Option<&AppliedSteps>,
            Option<&CameraGuard>,
            Option<&Impossible>,
        ),
        Or<(With<AppliedSteps>, With<CameraGuard>, With<Impossible>)>,
    >,
) {
    for (entity, steps, camera, marked) in &entities {
        let error = (steps.and_then(|steps| steps.error)).or(camera.and_then(CameraGuard::error));
        if error != marked.map(|marked| marked.0) {
            match error {
                Some(error) => commands.entity(entity).try_insert(Impossible(error)),
                None => commands.entity(entity).try_remove::<Impossible>(),
            };
        }
    }
}
