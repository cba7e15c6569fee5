//! What the viewer and the subcommands build a scene from.

mod checker;
pub mod description;
mod knot;
mod model;
pub mod showcase;

pub use bevy_glassbox::batch::scene::{SceneMesh, View};
pub use description::SceneDescription;
pub use model::ModelFile;

use bevy::prelude::*;
use bevy_glassbox::batch::scene::lights;

use crate::options::SceneOptions;

/// Lights what `camera` sees from `view`.
pub fn light(world: &mut World, options: &SceneOptions, camera: Entity, view: &View) {
    match options.look.light {
        Some(towards) => lights::single(world, towards),
        None if options.models.is_empty() => lights::daylight(world, view),
        None => lights::rig(world, camera),
    }
}
