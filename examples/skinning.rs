//! An arm that bends with its joints.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/skinning.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::skinning;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, skinning::plugin))
        .run();
}
