//! The whole pipeline with one dimension less: a 2D world, seen on a screen one pixel high.
//!
//! Flatland is the plane y = 0. Its shapes are upright walls, and an ordinary Glassbox camera
//! draws them into an N x 1 image.

mod journey;
mod land;
mod map;
mod page;
mod scene;
mod screen;

use bevy::prelude::*;
use bevy_glassbox::inspector::Page;

use crate::kit::{pages, style};

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (open_page, scene::spawn, scene::place).chain())
        .add_systems(Update, scene::follow_edits);
}

fn open_page(mut commands: Commands) {
    commands.spawn(pages::blank_camera());
    let tooltip = "The map, the matrices and the picture.";
    commands.queue(pages::open_on(Page::new("Flatland", tooltip, page::show)));
}
