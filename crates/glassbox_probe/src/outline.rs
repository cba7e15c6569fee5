//! What `outline.wgsl` makes of a primitive.

use crate::Shape;
use bevy::{prelude::*, render::render_resource::ShaderType};

/// Of a clipped triangle, as in `clip.wgsl`.
pub(crate) const MAX_CORNERS: usize = 9;

/// `Outline` in `outline.wgsl`.
#[derive(ShaderType, Clone)]
pub(crate) struct OutlineRecord {
    /// In pixels of the target: those of a polygon, or the two ends of each stroke.
    corners: [Vec2; MAX_CORNERS],
    length: u32,
    /// Three bits for each triangle of the fan.
    owns_ties: u32,
    /// Zero for a polygon.
    radius: f32,
}

impl OutlineRecord {
    /// With positions from `origin`.
    pub fn shapes(&self, origin: UVec2) -> Vec<Shape> {
        let corners = self.corners.iter().take(self.length as usize);
        let corners: Vec<_> = corners.map(|&corner| corner - origin.as_vec2()).collect();
        if self.radius > 0.0 {
            let stroke = |&[start, end]: &[Vec2; 2]| Shape::Stroke {
                start,
                end,
                radius: self.radius,
                is_round: self.radius > 0.5,
            };
            return corners.as_chunks().0.iter().map(stroke).collect();
        }
        (2..corners.len())
            .map(|last| Shape::Triangle {
                corners: [corners[0], corners[last - 1], corners[last]],
                owns_ties: [0, 1, 2].map(|edge| self.owns_ties >> (3 * (last - 2) + edge) & 1 != 0),
            })
            .collect()
    }
}
