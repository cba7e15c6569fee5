//! Drag two vectors, and read their lengths, angle, dot product and cross product.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/vectors/`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::vectors;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, vectors::plugin))
        .run();
}
