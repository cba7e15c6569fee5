use bevy::prelude::*;

/// Settings of the assembly stage, which joins vertices into triangles.
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct Assembly {
    /// Submit only this many triangles, points and lines, in the order in which they are drawn:
    /// entity by entity, and within a mesh as its indices list them.
    pub first_triangles: Option<u64>,
}

/// On a mesh of points: draws each as a disc of this radius in pixels, up to 512.
/// Without it a point is one pixel.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component)]
pub struct PointRadius(pub f32);

/// On a mesh of lines: draws each this many pixels wide, up to 1,024, with round ends and joins.
/// Without it a line is one pixel wide.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component)]
pub struct LineWidth(pub f32);
