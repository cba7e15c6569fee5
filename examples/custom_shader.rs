//! A vertex program and a fragment program, read from files. Edit `ripple.wgsl` or `contours.wgsl`
//! in `crates/glassbox_scenes/assets/shaders` while this runs, and save: Bevy's `file_watcher`
//! feature reloads them.
//!
//! The scene is in `crates/glassbox_scenes/src/examples/custom_shader.rs`.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use glassbox_scenes::examples::custom_shader;

fn main() {
    let default_plugins = DefaultPlugins.set(AssetPlugin {
        file_path: custom_shader::ASSETS.into(),
        ..default()
    });
    App::new()
        .add_plugins((default_plugins, GlassboxPlugins, custom_shader::plugin))
        .add_systems(PostStartup, load_programs)
        .run();
}

/// The scene has the same two built in, as text.
fn load_programs(mut programs: Single<&mut Programs>, assets: Res<AssetServer>) {
    programs.vertex = Some(Program::Asset(assets.load("shaders/ripple.wgsl")));
    programs.fragment = Some(Program::Asset(assets.load("shaders/contours.wgsl")));
}
