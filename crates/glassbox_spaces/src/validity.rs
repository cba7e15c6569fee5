//! Whether a matrix can be used. Determinants are taken in `f64`, where no scale of a scene makes
//! them overflow or vanish.

use bevy::{
    math::{Affine3A, DMat3, DVec3},
    prelude::*,
};

use crate::SpaceError;

pub(crate) fn require(holds: bool, otherwise: SpaceError) -> Result<(), SpaceError> {
    holds.then_some(()).ok_or(otherwise)
}

pub(crate) fn unit(direction: Vec3) -> Result<DVec3, SpaceError> {
    require(direction.is_finite(), SpaceError::NotFinite)?;
    (direction.as_dvec3().try_normalize()).ok_or(SpaceError::ZeroDirection)
}

pub(crate) fn determinant(matrix: Affine3A) -> f64 {
    matrix.matrix3.as_dmat3().determinant()
}

/// Refuses a determinant that is no more than the rounding of its six terms. Scaling a row or a
/// column scales both alike, so a very thin matrix passes.
pub(crate) fn check_linear(matrix: DMat3) -> Result<(), SpaceError> {
    require(matrix.is_finite(), SpaceError::NotFinite)?;
    let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(DVec3::abs);
    let terms = x.dot(y.yzx() * z.zxy() + y.zxy() * z.yzx());
    let rounding = 2.0 * f64::from(f32::EPSILON) * terms;
    require(matrix.determinant().abs() > rounding, SpaceError::Singular)
}

pub(crate) fn check_affine(matrix: Affine3A) -> Result<(), SpaceError> {
    require(matrix.translation.is_finite(), SpaceError::NotFinite)?;
    check_linear(matrix.matrix3.as_dmat3())
}

pub(crate) fn check_projective(matrix: Mat4) -> Result<(), SpaceError> {
    require(matrix.is_finite(), SpaceError::NotFinite)?;
    require(matrix.as_dmat4().determinant() != 0.0, SpaceError::Singular)
}
