//! The classic worked example: where the corners of a box land in a picture, and why.
//!
//! The eye is at the origin. The canvas is 1 unit away, 2 units wide and 512 pixels across, so a
//! corner is seen at `x' = x / -z`, in pixel `(1 + x') / 2 * 512`. Press F12 for the inspector.

mod page;
mod picture;
mod scene;
mod similar_triangles;
#[path = "../common/page_style.rs"]
mod style;

use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass};
use bevy_glassbox::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default(), GlassboxPlugins))
        // Left to itself, egui might settle on the camera that draws into the image.
        .insert_resource(EguiGlobalSettings {
            auto_create_primary_context: false,
            ..default()
        })
        .add_systems(Startup, (scene::spawn, page::spawn_camera))
        .add_systems(EguiPrimaryContextPass, page::show)
        .run();
}
