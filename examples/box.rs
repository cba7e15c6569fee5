//! Where the corners of a box land in a picture, and why.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/box_corners/`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::box_corners;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, box_corners::plugin))
        .run();
}
