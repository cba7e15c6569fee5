//! What the depth buffer solves, and how it fails when short of bits.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/depth.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::depth;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, depth::plugin))
        .run();
}
