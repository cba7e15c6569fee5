//! The whole pipeline with one dimension less.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/flatland/`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::flatland;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, flatland::plugin))
        .run();
}
