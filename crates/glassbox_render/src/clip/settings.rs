use bevy::prelude::*;

/// Settings of the clip stage, which cuts triangles to what the camera sees.
///
/// The near and far planes are the [`Projection`]'s.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
pub struct Clip {
    /// The left, bottom, right and top planes, in NDC. They can be moved inwards from ±1.
    pub sides: Rect,
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            sides: Rect::new(-1.0, -1.0, 1.0, 1.0),
        }
    }
}
