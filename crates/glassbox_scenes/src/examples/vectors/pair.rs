//! The arithmetic of two vectors.

use bevy::prelude::*;

use super::Tip;

/// a and b.
#[derive(Clone, Copy, PartialEq)]
pub struct Pair(pub [Vec3; 2]);

impl Pair {
    pub const START: Self = Self([vec3(2.0, 0.0, 0.0), vec3(1.0, 1.5, 0.0)]);

    pub fn of<'a>(tips: impl IntoIterator<Item = (&'a Tip, &'a Transform)>) -> Self {
        let mut pair = Self::START;
        for (tip, transform) in tips {
            pair.0[tip.0] = transform.translation;
        }
        pair
    }

    pub fn dot(self) -> f32 {
        self.0[0].dot(self.0[1])
    }

    pub fn cross(self) -> Vec3 {
        self.0[0].cross(self.0[1])
    }

    /// In radians, unless a vector is zero.
    pub fn angle(self) -> Option<f32> {
        let is_defined = !self.0.contains(&Vec3::ZERO);
        is_defined.then(|| self.cross().length().atan2(self.dot()))
    }

    /// Three unit vectors at right angles: along a, towards b, and along a × b. Parallel vectors
    /// have none.
    pub fn basis(self) -> Option<[Vec3; 3]> {
        let u = self.0[0].try_normalize()?;
        let w = u.cross(self.0[1].try_normalize()?);
        let w = (w.length() > 1e-5).then(|| w.normalize())?;
        Some([u, w.cross(u), w])
    }
}
