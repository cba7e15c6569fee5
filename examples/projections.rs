//! One colonnade through four lenses.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/projections.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::projections;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, projections::plugin))
        .run();
}
