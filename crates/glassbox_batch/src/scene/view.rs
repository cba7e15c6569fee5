use bevy::{math::Affine3A, prelude::*};
use glassbox_spaces::{Chain, ModelMatrix, ProjectionMatrix, ViewMatrix, ViewportMatrix};

/// A camera's place and lens, and the size of what it looks at.
#[derive(Debug, Clone)]
pub struct View {
    /// For the camera.
    pub transform: Transform,
    /// For the camera.
    pub projection: Projection,
    /// What to orbit about.
    pub target: Vec3,
    /// The axis of that orbit.
    pub up: Dir3,
    /// Of a sphere about the target that holds the scene.
    pub radius: f32,
    /// What `transform` and `target` are measured from: the [`Framing`](super::Framing)'s origin.
    pub origin: Vec3,
}

impl View {
    /// The matrices that take a mesh from here to a picture of `size`.
    pub fn chain(&self, world_from_local: Affine3A, size: UVec2) -> Chain {
        let eye = self.transform.translation + self.origin;
        let view_from_world = self.transform.with_translation(eye).to_matrix().inverse();
        let clip_from_view = self.projection.get_clip_from_view();
        Chain::new(
            &ModelMatrix { world_from_local },
            &ViewMatrix { view_from_world },
            &ProjectionMatrix { clip_from_view },
            &ViewportMatrix::new(URect::from_corners(UVec2::ZERO, size)),
            size,
        )
    }

    /// From the eye to the target.
    pub fn distance(&self) -> f32 {
        self.transform.translation.distance(self.target)
    }
}
