//! The part of the world that a camera keeps, worked out from its matrices alone.

use bevy::math::{DMat4, DVec3, DVec4, Rect, Vec2, Vec4Swizzles};

/// The side planes of a camera that clips nothing extra, in NDC.
pub const WHOLE_VIEW: Rect = Rect {
    min: Vec2::NEG_ONE,
    max: Vec2::ONE,
};

/// A frustum or a box. Its four long edges go bottom left, bottom right, top right, top left.
pub struct Volume {
    world_from_view: DMat4,
    edges: [Edge; 4],
}

/// In view space.
struct Edge {
    start: DVec3,
    /// For each unit of depth.
    step: DVec3,
    /// In depth; infinite if there is no far plane.
    length: f64,
}

impl Volume {
    pub fn new(view_from_world: DMat4, clip_from_view: DMat4, sides: Rect) -> Self {
        let view_from_clip = clip_from_view.inverse();
        let (min, max) = (sides.min.as_dvec2(), sides.max.as_dvec2());
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        let edges = corners.map(|corner| {
            let start = view_from_clip.project_point3(corner.extend(1.0));
            // Left homogeneous, because it may lie at infinity.
            let end = view_from_clip * corner.extend(0.0).extend(1.0);
            let along = end.xyz() - start * end.w;
            Edge {
                start,
                step: along / along.z.abs(),
                length: if end.w > 0.0 {
                    along.z.abs() / end.w
                } else {
                    f64::INFINITY
                },
            }
        });
        Self {
            world_from_view: view_from_world.inverse(),
            edges,
        }
    }

    /// The least depth in front of the eye.
    pub fn near(&self) -> f64 {
        let depths = self.edges.iter().map(|edge| -edge.start.z);
        depths.fold(f64::INFINITY, f64::min)
    }

    /// The greatest depth, which may be infinite.
    pub fn far(&self) -> f64 {
        let depths = self.edges.iter().map(|edge| edge.length - edge.start.z);
        depths.fold(f64::NEG_INFINITY, f64::max)
    }

    /// The world-space corners of the slice at `depth`, kept between the near and the far plane.
    /// At infinity they are directions.
    pub fn slice(&self, depth: f64) -> [DVec4; 4] {
        self.edges.each_ref().map(|edge| {
            let along = (depth + edge.start.z).max(0.0).min(edge.length);
            let corner = if along.is_finite() {
                (edge.start + edge.step * along).extend(1.0)
            } else {
                edge.step.extend(0.0)
            };
            self.world_from_view * corner
        })
    }

    pub fn near_face(&self) -> [DVec4; 4] {
        self.slice(f64::NEG_INFINITY)
    }

    pub fn far_face(&self) -> [DVec4; 4] {
        self.slice(f64::INFINITY)
    }
}
