//! The formulas of the built-in surfaces.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{grid::Grid, sampled};
use crate::{PrimitiveError, checks::check_dimensions};

/// A map from the unit square of (u, v) to a surface.
///
/// The front is the side that `∂S/∂u × ∂S/∂v` points to: the outside, for the built-in shapes.
/// They are centred on the origin, and all but the sphere stand along y, as Bevy's shapes do.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum SurfaceShape {
    /// `r (sin u cos v, sin u sin v, cos u)`, with u stretched to π and v to 2π. The poles are on z.
    Sphere {
        /// The distance from the centre.
        radius: f32,
    },
    /// A ring: u runs around the tube, and v around the y axis.
    Torus {
        /// The distance from the centre to the middle of the tube.
        major: f32,
        /// The radius of the tube.
        minor: f32,
    },
    /// A tube with open ends: u runs from top to bottom, and v around.
    Cylinder {
        /// The distance from the y axis.
        radius: f32,
        /// The length along y.
        height: f32,
    },
    /// A cone with an open base: u runs from the tip down, and v around.
    Cone {
        /// The radius of the base.
        radius: f32,
        /// The length along y.
        height: f32,
    },
    /// A rectangle that faces +y: u runs along +x, and v along -z.
    Plane {
        /// The lengths along x and z.
        size: Vec2,
    },
    /// Of (u, v) in the unit square, and never called outside it.
    ///
    /// Normals come from finite differences. Opposite edges that meet point for point are welded,
    /// and an edge that shrinks to a point becomes a pole.
    Custom(fn(Vec2) -> Vec3),
}

impl SurfaceShape {
    pub(super) fn grid(&self, cells: UVec2) -> Result<Grid, PrimitiveError> {
        match *self {
            Self::Sphere { radius } => {
                check_dimensions([radius])?;
                Grid::new(cells, |uv| {
                    let (u, v) = (turn(uv.x / 2.0), turn(uv.y));
                    let normal = Vec3::new(u.y * v.x, u.y * v.y, u.x);
                    (radius * normal, normal)
                })
            }
            Self::Torus { major, minor } => {
                check_dimensions([major, minor])?;
                Grid::new(cells, |uv| {
                    let (u, outward) = (turn(uv.x), around_y(uv.y));
                    let normal = u.x * outward - u.y * Vec3::Y;
                    (major * outward + minor * normal, normal)
                })
            }
            Self::Cylinder { radius, height } => {
                check_dimensions([radius, height])?;
                Grid::new(cells, |uv| {
                    let outward = around_y(uv.y);
                    (radius * outward + (0.5 - uv.x) * height * Vec3::Y, outward)
                })
            }
            Self::Cone { radius, height } => {
                check_dimensions([radius, height])?;
                let lean = Vec2::from_angle(radius.atan2(height));
                Grid::new(cells, |uv| {
                    let outward = around_y(uv.y);
                    (
                        uv.x * radius * outward + (0.5 - uv.x) * height * Vec3::Y,
                        lean.x * outward + lean.y * Vec3::Y,
                    )
                })
            }
            Self::Plane { size } => {
                check_dimensions(size.to_array())?;
                Grid::new(cells, |uv| {
                    let place = (uv - 0.5) * size;
                    (Vec3::new(place.x, 0.0, -place.y), Vec3::Y)
                })
            }
            Self::Custom(surface) => sampled::grid(cells, surface),
        }
    }
}

/// Cosine and sine of a fraction of a turn. Exact at half and whole turns, where `sin(π)` in
/// floats is not, so that poles and seams close.
fn turn(fraction: f32) -> Vec2 {
    match fraction {
        0.5 => Vec2::NEG_X,
        1.0 => Vec2::X,
        _ => Vec2::from_angle(fraction * TAU),
    }
}

/// The unit vector a fraction of a turn from +x, anticlockwise from above.
fn around_y(fraction: f32) -> Vec3 {
    let turn = turn(fraction);
    Vec3::new(turn.x, 0.0, -turn.y)
}
