//! How a triangle's corners are mixed across it.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/interpolation.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::interpolation;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, interpolation::plugin))
        .run();
}
