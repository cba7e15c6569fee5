//! A split screen, half by Glassbox and half by Bevy.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/cameras.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::cameras;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, cameras::plugin))
        .run();
}
