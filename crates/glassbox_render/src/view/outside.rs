//! A view of a camera's scene from somewhere else.

use super::{Probing, Role, Stages, View};
use crate::{Cull, Raster};
use bevy::prelude::*;
use glassbox_spaces::ViewportMatrix;

/// How an outside view differs from the camera that it shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outside {
    /// The camera.
    pub subject: Entity,
    /// Takes the place of the camera's view and projection matrices.
    pub clip_from_world: Mat4,
    /// Draw this entity alone.
    pub only: Option<Entity>,
    /// Leave out the triangles that the camera culls.
    pub survivors_only: bool,
    /// What else is left out, fragment by fragment.
    pub fence: Fence,
}

/// The part of the world that an [`Outside`] view shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fence {
    /// All of it.
    None,
    /// What is beyond the camera's near plane.
    NearPlane,
    /// What is in the camera's clip volume.
    Volume,
}

impl View {
    /// This view's scene as `outside` sees it, on a grid of `size`. The camera's own matrices stay,
    /// for culling and for the fence.
    pub fn seen_from(&self, outside: Outside, size: UVec2, samples: u32) -> Self {
        let viewport = URect::from_corners(UVec2::ZERO, size);
        Self {
            window_from_ndc: ViewportMatrix::new(viewport).window_from_ndc,
            viewport,
            output: viewport,
            samples,
            stages: Stages {
                assembly: self.stages.assembly,
                clip: self.stages.clip,
                cull: Cull {
                    frozen: self.stages.cull.frozen,
                    ..default()
                },
                raster: Raster {
                    rasterizer: self.stages.raster.rasterizer,
                    ..default()
                },
                ..default()
            },
            probes: Probing::default(),
            role: Role::Outside(outside),
            // The scene is seen from farther off, and mostly in a smaller picture.
            stroke_scale: 0.5 * size.y as f32 / self.output.height() as f32,
            motion: None,
            ..self.clone()
        }
    }
}
