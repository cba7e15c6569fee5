//! Where the camera stands, and its lens.

use anyhow::{Context, Result, ensure};
use bevy::{camera::ScalingMode, prelude::*};
use bevy_glassbox::prelude::{Lens, Planes};
use serde::{Deserialize, Serialize};

use super::values::checked_while_parsed;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename = "Camera", default, deny_unknown_fields)]
pub struct CameraPlace {
    pub eye: Vec3,
    /// What it looks at, and orbits round.
    pub target: Vec3,
    pub up: Vec3,
    /// With none, the example's own, or one that suits the scene's size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lens: Option<LensShape>,
}

checked_while_parsed!(CameraPlace);

impl Default for CameraPlace {
    fn default() -> Self {
        Self {
            eye: 5.0 * Vec3::Z,
            target: Vec3::ZERO,
            up: Vec3::Y,
            lens: None,
        }
    }
}

impl CameraPlace {
    pub fn transform(&self) -> Transform {
        Transform::from_translation(self.eye).looking_at(self.target, self.up)
    }

    pub fn check(&self) -> Result<()> {
        let ahead = Dir3::new(self.target - self.eye).ok();
        let ahead = ahead.context("the eye and the target must be finite, and different points")?;
        let is_upright = Dir3::new(ahead.cross(self.up)).is_ok();
        ensure!(
            is_upright,
            "up must not lie along the line from the eye to the target"
        );
        self.projection()?;
        Ok(())
    }

    pub fn projection(&self) -> Result<Option<Projection>> {
        let projection = self.lens.map(|lens| Lens::from(lens).projection());
        projection.transpose().context("the lens is impossible")
    }
}

/// A [`Lens`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum LensShape {
    FieldOfView {
        degrees: f32,
        near: f32,
        far: f32,
    },
    Frustum {
        left: f32,
        right: f32,
        bottom: f32,
        top: f32,
        near: f32,
        far: f32,
    },
    Orthographic {
        left: f32,
        right: f32,
        bottom: f32,
        top: f32,
        near: f32,
        far: f32,
    },
    Isometric {
        height: f32,
        near: f32,
        far: f32,
    },
}

impl LensShape {
    pub fn of(projection: &Projection) -> Option<Self> {
        // Its width follows the window's, which `Lens::of` would fix.
        if let &Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::FixedVertical { viewport_height },
            scale,
            near,
            far,
            ..
        }) = projection
        {
            let height = viewport_height * scale;
            return Some(Self::Isometric { height, near, far });
        }
        let lens = Lens::of(projection)?;
        let Planes {
            left,
            right,
            bottom,
            top,
            near,
            far,
        } = lens.planes(1.0);
        Some(match lens {
            Lens::FieldOfView { fov, .. } => Self::FieldOfView {
                degrees: fov.to_degrees(),
                near,
                far,
            },
            Lens::Frustum(_) => Self::Frustum {
                left,
                right,
                bottom,
                top,
                near,
                far,
            },
            _ => Self::Orthographic {
                left,
                right,
                bottom,
                top,
                near,
                far,
            },
        })
    }
}

impl From<LensShape> for Lens {
    fn from(shape: LensShape) -> Self {
        match shape {
            LensShape::FieldOfView { degrees, near, far } => Self::FieldOfView {
                fov: degrees.to_radians(),
                near,
                far,
            },
            LensShape::Isometric { height, near, far } => Self::Isometric { height, near, far },
            LensShape::Frustum {
                left,
                right,
                bottom,
                top,
                near,
                far,
            }
            | LensShape::Orthographic {
                left,
                right,
                bottom,
                top,
                near,
                far,
            } => {
                let planes = Planes {
                    left,
                    right,
                    bottom,
                    top,
                    near,
                    far,
                };
                match shape {
                    LensShape::Frustum { .. } => Self::Frustum(planes),
                    _ => Self::Orthographic(planes),
                }
            }
        }
    }
}
