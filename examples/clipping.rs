//! Triangles that are kept, cut, dropped and culled.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/clipping.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::clipping;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, clipping::plugin))
        .run();
}
