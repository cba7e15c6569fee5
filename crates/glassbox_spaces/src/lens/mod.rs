//! Projections as textbooks describe them, turned into Bevy's and back.

mod frustum;
#[cfg(test)]
mod tests;

use std::f32::consts::PI;

use bevy::{camera::ScalingMode, prelude::*};

use crate::{
    SpaceError,
    validity::{check_projective, require},
};
use frustum::FrustumProjection;

/// Stands for an infinite far plane where Bevy builds a culling plane, which would come out NaN.
const FARTHEST: f32 = 1e30;

/// The six sides of what a camera sees, in view space. A frustum's four are measured on its near
/// plane.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
pub struct Planes {
    /// The least x.
    pub left: f32,
    /// The greatest x.
    pub right: f32,
    /// The least y.
    pub bottom: f32,
    /// The greatest y.
    pub top: f32,
    /// A distance in front of the eye. A box may start behind it.
    pub near: f32,
    /// A distance in front of the eye. It may be infinite in a frustum.
    pub far: f32,
}

impl Planes {
    fn new(sides: Rect, near: f32, far: f32) -> Self {
        Self {
            left: sides.min.x,
            right: sides.max.x,
            bottom: sides.min.y,
            top: sides.max.y,
            near,
            far,
        }
    }

    fn sides(&self) -> Rect {
        Rect {
            min: Vec2::new(self.left, self.bottom),
            max: Vec2::new(self.right, self.top),
        }
    }
}

/// A description of a projection. All but `FieldOfView` and `Isometric` ignore the viewport's
/// shape.
///
/// ```
/// # use glassbox_spaces::{Lens, SpaceError};
/// let lens = Lens::FieldOfView { fov: 1.0, near: 1.0, far: 10.0 };
/// assert_eq!(Lens::of(&lens.projection()?), Some(lens));
/// # Ok::<(), SpaceError>(())
/// ```
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
pub enum Lens {
    /// A perspective about the view axis.
    FieldOfView {
        /// Vertical, in radians.
        fov: f32,
        /// The distance to the near plane.
        near: f32,
        /// If infinite, the lens is Bevy's own `Projection::Perspective`. A finite one really clips.
        far: f32,
    },
    /// As `glFrustum`.
    Frustum(Planes),
    /// As `glOrtho`. It is Bevy's own `Projection::Orthographic`, whose sub-views keep the box's
    /// height and centre, and take their width from the shape of `full_size`.
    Orthographic(Planes),
    /// Orthographic, and as wide as the viewport needs; true isometric when the camera has
    /// [`Lens::isometric_rotation`].
    Isometric {
        /// In view-space units.
        height: f32,
        /// The distance to the near plane, which may be behind the eye.
        near: f32,
        /// The distance to the far plane.
        far: f32,
    },
}

impl Lens {
    /// An ordinary Bevy projection (reversed depth), to insert on a camera.
    pub fn projection(&self) -> Result<Projection, SpaceError> {
        self.check()?;
        let projection = match *self {
            Self::FieldOfView { fov, near, far } if far == f32::INFINITY => {
                Projection::Perspective(PerspectiveProjection {
                    fov,
                    near,
                    far: FARTHEST,
                    near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -near),
                    ..default()
                })
            }
            Self::FieldOfView { .. } | Self::Frustum(_) => {
                Projection::custom(FrustumProjection::new(*self))
            }
            Self::Orthographic(planes) => {
                let Vec2 {
                    x: width,
                    y: height,
                } = planes.sides().size();
                orthographic(planes, ScalingMode::Fixed { width, height })
            }
            Self::Isometric {
                height: viewport_height,
                ..
            } => orthographic(
                self.planes(1.0),
                ScalingMode::FixedVertical { viewport_height },
            ),
        };
        check_projective(projection.get_clip_from_view())?;
        Ok(projection)
    }

    /// Reads one back. Bevy's own perspective gives `FieldOfView` with infinite far, and its
    /// orthographic gives `Orthographic` of its current area. `None` for others' custom projections.
    pub fn of(projection: &Projection) -> Option<Self> {
        match projection {
            &Projection::Perspective(PerspectiveProjection { fov, near, .. }) => {
                let far = f32::INFINITY;
                Some(Self::FieldOfView { fov, near, far })
            }
            &Projection::Orthographic(OrthographicProjection {
                area, near, far, ..
            }) => Some(Self::Orthographic(Planes::new(area, near, far))),
            Projection::Custom(custom) => Some(custom.get::<FrustumProjection>()?.lens),
        }
    }

    /// The six numbers in a viewport of this width / height.
    pub fn planes(&self, aspect: f32) -> Planes {
        let centred = |top: f32, near, far| {
            let max = Vec2::new(top * aspect, top);
            Planes::new(Rect { min: -max, max }, near, far)
        };
        match *self {
            Self::FieldOfView { fov, near, far } => centred(near * ops::tan(fov / 2.0), near, far),
            Self::Frustum(planes) | Self::Orthographic(planes) => planes,
            Self::Isometric { height, near, far } => centred(height / 2.0, near, far),
        }
    }

    /// Whether things look smaller with distance.
    pub fn is_perspective(&self) -> bool {
        matches!(self, Self::FieldOfView { .. } | Self::Frustum(_))
    }

    /// Looks down the diagonal (-1, -1, -1), with +y up.
    pub fn isometric_rotation() -> Quat {
        Transform::IDENTITY
            .looking_to(Vec3::NEG_ONE, Vec3::Y)
            .rotation
    }

    fn check(&self) -> Result<(), SpaceError> {
        let Planes {
            left,
            right,
            bottom,
            top,
            near,
            far,
        } = self.planes(1.0);
        let is_finite = [left, right, bottom, top, near].map(f32::is_finite) == [true; 5];
        require(is_finite && !far.is_nan(), SpaceError::NotFinite)?;
        if let Self::FieldOfView { fov, .. } = *self {
            require(fov > 0.0 && fov < PI, SpaceError::FieldOfView)?;
        }
        require(near < far, SpaceError::NearBeyondFar)?;
        if self.is_perspective() {
            require(near > 0.0, SpaceError::NearNotPositive)?;
        } else {
            require(far.is_finite(), SpaceError::InfiniteBox)?;
        }
        require(bottom < top, SpaceError::NoHeight)?;
        require(left < right, SpaceError::NoWidth)
    }
}

fn orthographic(planes: Planes, scaling_mode: ScalingMode) -> Projection {
    let area = planes.sides();
    Projection::Orthographic(OrthographicProjection {
        near: planes.near,
        far: planes.far,
        viewport_origin: -area.min / area.size(),
        scaling_mode,
        scale: 1.0,
        area,
    })
}

/// Checks the numbers of a projection that may have been set by hand. Of others' custom ones,
/// only the matrix can be checked.
pub(crate) fn check_projection(projection: &Projection) -> Result<(), SpaceError> {
    match projection {
        // Its far plane is not in its matrix, but Bevy culls lights by it.
        &Projection::Perspective(PerspectiveProjection { fov, near, far, .. }) => {
            Lens::FieldOfView { fov, near, far }.check()
        }
        _ => Lens::of(projection).map_or(Ok(()), |lens| lens.check()),
    }
}
