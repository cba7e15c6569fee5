//! Points, lines, triangles, polygons and surfaces.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/primitives.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::primitives;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, primitives::plugin))
        .run();
}
