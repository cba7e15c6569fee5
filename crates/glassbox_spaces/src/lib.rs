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
//!
//! | To | Use |
//! | --- | --- |
//! | scale, rotate, move, shear or mirror in an order of your own | [`TransformSteps`] |
//! | give a camera a six-number frustum, a box, or a far plane that clips | [`Lens`] |
//! | follow a point or a normal through every [`Space`] | [`Chain`] |
//! | read the numbers as OpenGL or Direct3D would write them | [`Convention`] |
//! | learn why an entity has stopped following its settings | [`Impossible`] |

mod camera_guard;
mod chain;
mod convention;
mod error;
mod impossible;
mod lens;
mod matrices;
mod space;
mod steps;
#[cfg(test)]
mod testing;
mod validity;

pub use chain::{Chain, Divided, NormalTrace, Trace};
pub use convention::{Convention, WindowY, to_unreal_axes};
pub use error::SpaceError;
pub use impossible::Impossible;
pub use lens::{Lens, Planes};
pub use matrices::{ModelMatrix, ProjectionMatrix, ViewMatrix, ViewportMatrix};
pub use space::Space;
pub use steps::{Mirrored, Step, TransformSteps};

use bevy::{
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    transform::systems::{mark_dirty_trees, sync_simple_transforms},
};

/// Applies [`TransformSteps`], and keeps a [`ModelMatrix`] on every mesh and the other three
/// matrices on every 3D camera.
#[derive(Default)]
pub struct SpacesPlugin;

/// The systems in [`PostUpdate`] that compute the matrices.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub struct SpacesSystems;

impl Plugin for SpacesPlugin {
    fn build(&self, app: &mut App) {
        // Inside Bevy's own set, so that whatever waits for global transforms waits for these too.
        for schedule in [PostStartup.intern(), PostUpdate.intern()] {
            app.add_systems(
                schedule,
                (
                    camera_guard::release_transforms.before(mark_dirty_trees),
                    (
                        steps::multiply_steps,
                        steps::propagate_steps,
                        camera_guard::hold_transforms,
                    )
                        .chain_ignore_deferred()
                        .after(sync_simple_transforms),
                )
                    .in_set(TransformSystems::Propagate),
            );
        }
        app.add_systems(
            PostUpdate,
            (
                // Not required components: Bevy refuses to register those once an earlier plugin
                // has spawned a mesh or a camera.
                matrices::add_camera_matrices.before(camera_guard::hold_transforms),
                camera_guard::hold_projections
                    .after(TransformSystems::Propagate)
                    .after(CameraUpdateSystems)
                    .after(VisibilitySystems::UpdateFrusta)
                    .before(VisibilitySystems::CheckVisibility),
                (
                    matrices::add_model_matrices,
                    matrices::update_model_matrices,
                    matrices::update_camera_matrices,
                    impossible::mark_impossible,
                )
                    .in_set(SpacesSystems)
                    .after(camera_guard::hold_projections),
            ),
        );
    }
}
