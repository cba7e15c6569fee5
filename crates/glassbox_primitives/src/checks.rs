//! Refuses the numbers that no mesh can be made from.

use bevy::prelude::*;

use crate::{Primitive, PrimitiveError};

pub(crate) fn check_points(points: &[Vec3]) -> Result<(), PrimitiveError> {
    if points.len() > Primitive::MAX_POINTS {
        Err(PrimitiveError::TooManyPoints {
            limit: Primitive::MAX_POINTS,
        })
    } else if points.iter().all(|point| point.is_finite()) {
        Ok(())
    } else {
        Err(PrimitiveError::NotFinite)
    }
}

/// Linear RGBA, as meshes hold it, if that is finite.
pub(crate) fn vertex_color(color: Color) -> Result<Vec4, PrimitiveError> {
    let color = color.to_linear().to_vec4();
    if color.is_finite() {
        Ok(color)
    } else {
        Err(PrimitiveError::NotFinite)
    }
}

pub(crate) fn check_dimensions<const N: usize>(dimensions: [f32; N]) -> Result<(), PrimitiveError> {
    if !dimensions.iter().all(|dimension| dimension.is_finite()) {
        Err(PrimitiveError::NotFinite)
    } else if dimensions.iter().any(|&dimension| dimension < 0.0) {
        Err(PrimitiveError::NegativeDimension)
    } else {
        Ok(())
    }
}
