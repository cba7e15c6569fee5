//! The matrix of each kind of step.

use bevy::{math::Affine3A, prelude::*};

use crate::{
    SpaceError,
    validity::{check_affine, require, unit},
};

/// One entry of [`TransformSteps`](crate::TransformSteps).
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
pub enum Step {
    /// By a factor along each axis. A negative one mirrors.
    Scale(Vec3),
    /// About a line through the origin.
    Rotate {
        /// Of any length but zero.
        axis: Vec3,
        /// In radians, anticlockwise when the axis points at the viewer.
        angle: f32,
    },
    /// Moves points, and leaves directions as they are.
    Translate(Vec3),
    /// Adds to each coordinate a multiple of the others.
    Shear {
        /// How much x gains for each unit of y.
        xy: f32,
        /// How much x gains for each unit of z.
        xz: f32,
        /// How much y gains for each unit of x.
        yx: f32,
        /// How much y gains for each unit of z.
        yz: f32,
        /// How much z gains for each unit of x.
        zx: f32,
        /// How much z gains for each unit of y.
        zy: f32,
    },
    /// Across a plane through the origin.
    Reflect {
        /// Square to the plane, and of any length but zero.
        normal: Vec3,
    },
    /// Must be affine.
    Matrix(Mat4),
}

impl Step {
    /// Its matrix, if that is finite and has an inverse.
    pub fn matrix(&self) -> Result<Affine3A, SpaceError> {
        let matrix = match *self {
            Self::Scale(factors) => Affine3A::from_scale(factors),
            Self::Rotate { axis, angle } => Affine3A::from_axis_angle(unit(axis)?.as_vec3(), angle),
            Self::Translate(offset) => Affine3A::from_translation(offset),
            Self::Shear {
                xy,
                xz,
                yx,
                yz,
                zx,
                zy,
            } => {
                let rows = [[1.0, xy, xz], [yx, 1.0, yz], [zx, zy, 1.0]];
                Affine3A::from_mat3(Mat3::from_cols_array_2d(&rows).transpose())
            }
            Self::Reflect { normal } => {
                let normal = unit(normal)?.as_vec3();
                let [x, y, z] = Vec3::AXES.map(|axis| axis - 2.0 * axis.dot(normal) * normal);
                Affine3A::from_mat3(Mat3::from_cols(x, y, z))
            }
            Self::Matrix(matrix) => {
                require(matrix.is_finite(), SpaceError::NotFinite)?;
                // A computed inverse is affine only to within rounding.
                let is_affine = matrix.row(3).abs_diff_eq(Vec4::W, 1e-6);
                require(is_affine, SpaceError::NotAffine)?;
                Affine3A::from_mat4(matrix)
            }
        };
        check_affine(matrix)?;
        Ok(matrix)
    }
}
