//! The look of a mid-1990s console.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/retro.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::retro;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, retro::plugin))
        .run();
}
