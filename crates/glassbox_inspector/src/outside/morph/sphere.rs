//! A bounding sphere in double precision, which is never empty.

use super::FIT;
use crate::ui::Sphere;
use bevy::math::{DMat4, DVec3};

#[derive(Clone, Copy)]
pub struct DSphere {
    pub center: DVec3,
    pub radius: f64,
}

impl DSphere {
    /// An empty scene or a single point has no size of its own, and gets a unit one.
    pub fn new(Sphere { centre, radius }: Sphere) -> Self {
        Self {
            center: if centre.is_finite() {
                centre.into()
            } else {
                DVec3::ZERO
            },
            radius: if radius.is_normal() {
                radius.abs().into()
            } else {
                1.0
            },
        }
    }

    pub fn transformed(self, matrix: DMat4) -> Self {
        let stretches = DVec3::AXES.map(|axis| matrix.transform_vector3(axis).length());
        Self {
            center: matrix.transform_point3(self.center),
            radius: self.radius * DVec3::from(stretches).max_element(),
        }
    }

    pub fn including(self, point: DVec3) -> Self {
        let growth = 0.5 * (self.center.distance(point) - self.radius).max(0.0);
        Self {
            center: self.center + (point - self.center).normalize_or_zero() * growth,
            radius: self.radius + growth,
        }
    }

    /// Moves it to the origin, and gives it the radius [`FIT`].
    pub fn fit(self) -> DMat4 {
        DMat4::from_scale(DVec3::splat(FIT / self.radius)) * DMat4::from_translation(-self.center)
    }
}
