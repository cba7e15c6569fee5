//! A perspective projection whose far plane clips.

use bevy::{
    camera::{CameraProjection, SubCameraView},
    prelude::*,
};

/// Bevy's perspective, whose matrix puts the far plane at infinity, with that plane at `far`.
#[derive(Debug, Clone)]
pub struct FinitePerspective(pub PerspectiveProjection);

impl FinitePerspective {
    /// Depth is `(a z + b) / -z`, and must be 1 at `z = -near` and 0 at `z = -far`.
    fn with_far_plane(&self, mut clip_from_view: Mat4) -> Mat4 {
        let PerspectiveProjection { near, far, .. } = self.0;
        let a = near / (far - near);
        clip_from_view.z_axis.z = a;
        clip_from_view.w_axis.z = a * far;
        clip_from_view
    }
}

impl CameraProjection for FinitePerspective {
    fn get_clip_from_view(&self) -> Mat4 {
        self.with_far_plane(self.0.get_clip_from_view())
    }

    fn get_clip_from_view_for_sub(&self, sub_view: &SubCameraView) -> Mat4 {
        self.with_far_plane(self.0.get_clip_from_view_for_sub(sub_view))
    }

    fn update(&mut self, width: f32, height: f32) {
        self.0.update(width, height);
    }

    fn far(&self) -> f32 {
        self.0.far
    }

    fn get_frustum_corners(&self, z_near: f32, z_far: f32) -> [Vec3A; 8] {
        self.0.get_frustum_corners(z_near, z_far)
    }
}
