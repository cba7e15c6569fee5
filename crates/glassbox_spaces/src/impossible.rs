//! Marks the entities that have stopped following their settings.

use bevy::prelude::*;

use crate::{SpaceError, camera_guard::CameraGuard, steps::AppliedSteps};

/// Put by the plugin on an entity whose steps, or a 3D camera whose transform or projection, are
/// impossible, until they are mended.
///
/// What is impossible keeps its last good matrix. If it never had one, steps and transforms count
/// as the identity, and a projection as Bevy's default.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Impossible(pub SpaceError);

pub(crate) fn mark_impossible(
    mut commands: Commands,
    entities: Query<
        (
            Entity,
            Option<&AppliedSteps>,
            Option<&CameraGuard>,
            Option<&Impossible>,
        ),
        Or<(With<AppliedSteps>, With<CameraGuard>, With<Impossible>)>,
    >,
) {
    for (entity, steps, camera, marked) in &entities {
        let error = (steps.and_then(|steps| steps.error)).or(camera.and_then(CameraGuard::error));
        if error != marked.map(|marked| marked.0) {
            match error {
                Some(error) => commands.entity(entity).try_insert(Impossible(error)),
                None => commands.entity(entity).try_remove::<Impossible>(),
            };
        }
    }
}
