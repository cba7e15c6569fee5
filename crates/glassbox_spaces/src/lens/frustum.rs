//! The perspectives that Bevy's own cannot express: off-centre, or with a far plane that clips.

use bevy::{
    camera::{CameraProjection, SubCameraView},
    prelude::*,
};

use super::{FARTHEST, Lens, Planes};

#[derive(Debug, Clone)]
pub(super) struct FrustumProjection {
    pub lens: Lens,
    aspect: f32,
}

impl FrustumProjection {
    pub fn new(lens: Lens) -> Self {
        Self { lens, aspect: 1.0 }
    }

    fn planes(&self) -> Planes {
        self.lens.planes(self.aspect)
    }
}

/// `glFrustum`, but for depth: that is `(a z + b) / -z`, with 1 at `z = -near` and 0 at `z = -far`.
fn clip_from_view(planes: Planes) -> Mat4 {
    let Planes { near, far, .. } = planes;
    let sides = planes.sides();
    let scale = near / sides.half_size();
    let shift = sides.center() / sides.half_size();
    // Written so that an infinite far plane gives 0 and `near`.
    let a = near / (far - near);
    let b = near * (1.0 + a);
    Mat4::from_cols(
        Vec4::new(scale.x, 0.0, 0.0, 0.0),
        Vec4::new(0.0, scale.y, 0.0, 0.0),
        Vec4::new(shift.x, shift.y, a, -1.0),
        Vec4::new(0.0, 0.0, b, 0.0),
    )
}

impl CameraProjection for FrustumProjection {
    fn get_clip_from_view(&self) -> Mat4 {
        clip_from_view(self.planes())
    }

    fn get_clip_from_view_for_sub(&self, sub_view: &SubCameraView) -> Mat4 {
        let full_size = sub_view.full_size.as_vec2();
        let full = self.lens.planes(full_size.x / full_size.y);
        // Offsets run down from the top left.
        let pixel = full.sides().size() / full_size * Vec2::new(1.0, -1.0);
        let top_left = Vec2::new(full.left, full.top) + pixel * sub_view.offset;
        let sides = Rect::from_corners(top_left, top_left + pixel * sub_view.size.as_vec2());
        clip_from_view(Planes::new(sides, full.near, full.far))
    }

    fn update(&mut self, width: f32, height: f32) {
        self.aspect = width / height;
    }

    fn far(&self) -> f32 {
        self.planes().far.min(FARTHEST)
    }

    /// Bevy sizes a shadow cascade by the diagonal from corner 0 to corner 6. Off centre that must
    /// be the longest, so the order is mirrored until corner 6 is the farthest from the axis.
    fn get_frustum_corners(&self, z_near: f32, z_far: f32) -> [Vec3A; 8] {
        let Planes {
            left,
            right,
            bottom,
            top,
            near,
            ..
        } = self.planes();
        let (x0, x1) = if right > -left {
            (left, right)
        } else {
            (right, left)
        };
        let (y0, y1) = if -bottom > top {
            (top, bottom)
        } else {
            (bottom, top)
        };
        let ring = [(x0, y0), (x0, y1), (x1, y1), (x1, y0)].map(Vec2::from);
        std::array::from_fn(|corner| {
            let z = if corner < 4 { z_near } else { z_far };
            (ring[corner % 4] * z.abs() / near).extend(z).into()
        })
    }
}
