//! Formats, palettes and dithering.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/color.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::color;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, color::plugin))
        .run();
}
