//! One vertex's way from its mesh to a pixel.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/spaces.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::spaces;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, spaces::plugin))
        .run();
}
