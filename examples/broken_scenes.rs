//! Each way in which a mesh goes missing, with its verdict and its fix.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/broken_scenes/`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::broken_scenes::{self, scenes};

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            GlassboxPlugins,
            scenes::plugin,
            broken_scenes::plugin,
        ))
        .run();
}
