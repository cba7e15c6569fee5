use crate::{Answer, Hit};
use bevy::prelude::*;

/// What a click on one pixel selects.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Picked {
    /// The question: a physical pixel of the viewport, from its top left.
    pub pixel: UVec2,
    /// `None` where only the background shows.
    pub surface: Option<PickedSurface>,
}

impl Answer for Picked {
    type Question = UVec2;
}

/// The nearest surface that shows at a pixel, whether Glassbox or Bevy draws it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PickedSurface {
    /// The entity, the triangle and the depth.
    pub hit: Hit,
    /// Perspective-correct, in the triangle's own vertex order.
    pub barycentric: Vec3,
    /// The corner nearest to the pixel on the screen: 0, 1 or 2.
    pub nearest_corner: usize,
    /// The index of that corner's vertex in the mesh.
    pub nearest_vertex: u32,
}
