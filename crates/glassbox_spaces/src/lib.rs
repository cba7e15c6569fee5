//! The matrices that take a vertex from its mesh to a pixel, as components.
//!
//! ```text
//! model ──ModelMatrix──▶ world ──ViewMatrix──▶ view ──ProjectionMatrix──▶ clip
//!       ──divide by w──▶ NDC ──ViewportMatrix──▶ window
//! ```
//!
//! Vectors are columns, so a matrix named `b_from_a` times a point in `a` gives the point in `b`.
//! These components are what Glassbox gives the GPU: a system that changes one after
//! [`SpacesSystems`] changes the picture.

mod matrices;

pub use matrices::{ModelMatrix, ProjectionMatrix, ViewMatrix, ViewportMatrix};

use bevy::{camera::CameraUpdateSystems, prelude::*};

/// Keeps a [`ModelMatrix`] on every mesh, and the other three matrices on every 3D camera.
#[derive(Default)]
pub struct SpacesPlugin;

/// The systems in [`PostUpdate`] that compute the matrices.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct SpacesSystems;

impl Plugin for SpacesPlugin {
    fn build(&self, app: &mut App) {
        // Not required components: Bevy refuses to register those once an earlier plugin has
        // spawned a mesh or a camera.
        app.add_systems(
            PostUpdate,
            (
                (matrices::add_model_matrices, matrices::add_camera_matrices),
                (
                    matrices::update_model_matrices,
                    matrices::update_camera_matrices,
                ),
            )
                .chain()
                .in_set(SpacesSystems)
                .after(TransformSystems::Propagate)
                .after(CameraUpdateSystems),
        );
    }
}
