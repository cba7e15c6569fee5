//! A transform as an ordered list of steps.

mod propagate;
mod step;
#[cfg(test)]
mod tests;

pub use propagate::Mirrored;
pub(crate) use propagate::propagate_steps;
pub use step::Step;

use bevy::{math::Affine3A, prelude::*};

use crate::{
    SpaceError,
    validity::{determinant, require},
};

/// Applied to a point first to last, then the entity's [`Transform`], then its parents'. The result
/// is in [`GlobalTransform`], of children too.
///
/// ```
/// # use bevy::prelude::*;
/// # use glassbox_spaces::{Step, TransformSteps};
/// let steps = TransformSteps(vec![Step::Translate(Vec3::X), Step::Scale(Vec3::splat(2.0))]);
/// assert_eq!(steps.matrix()?.transform_point3(Vec3::ZERO), 2.0 * Vec3::X);
/// # Ok::<(), glassbox_spaces::SpaceError>(())
/// ```
///
/// Bevy's `TransformHelper` does not know of steps. Bevy's own passes underestimate the bounds of
/// a sheared mesh, and may drop it at the edge of the picture unless it has `NoFrustumCulling`.
#[derive(Component, Reflect, Debug, Default, Clone, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
#[require(Transform, AppliedSteps)]
pub struct TransformSteps(pub Vec<Step>);

impl TransformSteps {
    /// The product of the steps, with the first on the right.
    pub fn matrix(&self) -> Result<Affine3A, SpaceError> {
        let mut product = Affine3A::IDENTITY;
        for step in &self.0 {
            product = step.matrix()? * product;
        }
        // Steps that are each possible can still overflow or underflow together.
        require(product.is_finite(), SpaceError::NotFinite)?;
        require(determinant(product) != 0.0, SpaceError::Singular)?;
        Ok(product)
    }
}

/// The last good product of an entity's steps, and why the present ones give none.
#[derive(Component, Default, Clone, PartialEq)]
pub(crate) struct AppliedSteps {
    matrix: Affine3A,
    pub error: Option<SpaceError>,
}

pub(crate) fn multiply_steps(
    mut commands: Commands,
    mut entities: Query<(Entity, Option<Ref<TransformSteps>>, &mut AppliedSteps)>,
) {
    for (entity, steps, mut applied) in &mut entities {
        let Some(steps) = steps else {
            // The identity, for the one propagation that takes the removed steps out.
            *applied = AppliedSteps::default();
            commands.entity(entity).try_remove::<AppliedSteps>();
            continue;
        };
        if steps.is_changed() {
            let product = steps.matrix();
            applied.set_if_neq(AppliedSteps {
                matrix: product.unwrap_or(applied.matrix),
                error: product.err(),
            });
        }
    }
}
