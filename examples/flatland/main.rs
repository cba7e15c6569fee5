//! The whole pipeline with one dimension less: a 2D world, seen on a screen one pixel high.
//!
//! Flatland is the plane y = 0. Its shapes are upright walls, and an ordinary Glassbox camera
//! draws them into an N x 1 image. Press F12 for the inspector.

mod journey;
mod land;
mod map;
mod page;
mod scene;
mod screen;
#[path = "../common/page_style.rs"]
mod style;

use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass};
use bevy_glassbox::prelude::*;
use land::Land;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default(), GlassboxPlugins))
        // Left to itself, egui might settle on the camera that draws into the image.
        .insert_resource(EguiGlobalSettings {
            auto_create_primary_context: false,
            ..default()
        })
        .init_resource::<Land>()
        .add_systems(Startup, (scene::spawn, page::spawn_camera))
        .add_systems(
            Update,
            (scene::place_walls, scene::aim_camera).run_if(resource_changed::<Land>),
        )
        .add_systems(EguiPrimaryContextPass, page::show)
        .run();
}
