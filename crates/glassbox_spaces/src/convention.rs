//! The ways in which graphics APIs write the same position.

use bevy::prelude::*;

/// How clip, NDC and window values are written.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Depth runs from 1 at the near plane to 0 at the far one; the origin is top left.
    #[default]
    Bevy,
    /// NDC z runs from -1 to 1, and window depth from 0 to 1; the origin is bottom left.
    OpenGl,
    /// Depth runs from 0 at the near plane to 1 at the far one; the origin is top left.
    Direct3d,
}

/// Which way a window's y axis points.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum WindowY {
    /// From the top of the render target.
    #[default]
    Down,
    /// From the bottom of the render target.
    Up,
}

impl Convention {
    /// Every convention.
    pub const ALL: [Self; 3] = [Self::Bevy, Self::OpenGl, Self::Direct3d];

    /// For a label.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bevy => "Bevy",
            Self::OpenGl => "OpenGL",
            Self::Direct3d => "Direct3D",
        }
    }

    /// NDC z at the near and at the far plane.
    pub fn depth_range(self) -> (f32, f32) {
        match self {
            Self::Bevy => (1.0, 0.0),
            Self::OpenGl => (-1.0, 1.0),
            Self::Direct3d => (0.0, 1.0),
        }
    }

    /// The way its windows' y axis usually points.
    pub fn window_y(self) -> WindowY {
        match self {
            Self::Bevy | Self::Direct3d => WindowY::Down,
            Self::OpenGl => WindowY::Up,
        }
    }

    /// Rewrites clip or NDC coordinates of `other` in this convention.
    pub(crate) fn clip_from(self, other: Self) -> Mat4 {
        remap_depth(other.depth_range(), self.depth_range())
    }

    /// Rewrites the window depth of `other` in this convention.
    pub(crate) fn window_depth_from(self, other: Self) -> Mat4 {
        remap_depth(other.window_depth_range(), self.window_depth_range())
    }

    fn window_depth_range(self) -> (f32, f32) {
        match self {
            Self::Bevy => (1.0, 0.0),
            Self::OpenGl | Self::Direct3d => (0.0, 1.0),
        }
    }
}

/// `z' = scale z + shift w`, which takes the ends of one range of `z / w` to those of the other.
fn remap_depth(from: (f32, f32), to: (f32, f32)) -> Mat4 {
    let scale = (to.1 - to.0) / (from.1 - from.0);
    let shift = to.0 - scale * from.0;
    Mat4::from_translation(shift * Vec3::Z) * Mat4::from_scale(Vec3::new(1.0, 1.0, scale))
}

/// A view-space or world-space vector in Unreal's axes: x forward, y right, z up.
pub fn to_unreal_axes(vector: Vec3) -> Vec3 {
    Vec3::new(-vector.z, vector.x, vector.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unreal_looks_along_x_with_z_up() {
        let axes = [Vec3::NEG_Z, Vec3::X, Vec3::Y].map(to_unreal_axes);
        assert_eq!(axes, Vec3::AXES);
    }
}
