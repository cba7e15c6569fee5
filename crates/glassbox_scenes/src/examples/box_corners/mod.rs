//! The classic worked example: where the corners of a box land in a picture, and why.
//!
//! The eye is at the origin. The canvas is 1 unit away, 2 units wide and 512 pixels across, so a
//! corner is seen at `x' = x / -z`, in pixel `(1 + x') / 2 * 512`.

mod page;
mod picture;
mod scene;
mod similar_triangles;

use bevy::prelude::*;
use bevy_glassbox::inspector::Page;

use crate::kit::{pages, style};

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (scene::spawn, open_page));
}

fn open_page(mut commands: Commands) {
    commands.spawn(pages::blank_camera());
    let tooltip = "The box's picture, and the working for each corner.";
    commands.queue(pages::open_on(Page::new("Box", tooltip, page::show)));
}
