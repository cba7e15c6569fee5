//! Which pixels a triangle gets, in a picture of 24 rows.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/rasterization.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::rasterization;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, rasterization::plugin))
        .run();
}
