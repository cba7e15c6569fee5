//! The order of steps, a shear, a mirror and a hierarchy.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/transforms.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::transforms;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, GlassboxPlugins, transforms::plugin))
        .run();
}
