//! Light for each triangle, at each vertex or at each pixel.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/shading.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::shading;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, shading::plugin))
        .run();
}
