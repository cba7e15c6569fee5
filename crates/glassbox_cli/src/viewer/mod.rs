//! `glassbox` with no subcommand: a window with the inspector.

mod animations;
mod builder;
mod cameras;
mod dialog;
pub mod files;
mod hierarchy;
mod menus;
pub mod notices;
mod objects;
pub mod opening;
mod orbit;
mod second_window;
pub mod shown;
mod staging;
#[cfg(test)]
mod tests;

pub use builder::adding::has_built;

use std::{
    panic, process,
    sync::mpsc::{self, Sender},
};

use anyhow::{Error, Result, anyhow};
use bevy::{
    asset::{AssetMetaCheck, UnapprovedPathMode},
    log::LogPlugin,
    prelude::*,
};
use bevy_glassbox::{headless, prelude::*};

use crate::{
    messages,
    options::SceneOptions,
    scene::ModelFile,
    tour::{self, Session},
};

pub fn run(options: SceneOptions, mut session: Option<Session>) -> Result<AppExit> {
    options
        .models
        .iter()
        .try_for_each(ModelFile::check_readable)?;
    headless::check_adapter()?;
    report_missing_display();

    let window = Window {
        title: opening::BUSY_TITLE.into(),
        resolution: options.camera.size.into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                // There may be a tour to save first.
                close_when_requested: false,
                ..default()
            })
            .set(AssetPlugin {
                unapproved_path_mode: UnapprovedPathMode::Allow,
                meta_check: AssetMetaCheck::Never,
                watch_for_changes_override: Some(false),
                ..default()
            })
            .disable::<LogPlugin>(),
        GlassboxPlugins,
        plugin,
    ));

    let (failure, failures) = mpsc::channel();
    app.add_systems(Startup, move |world: &mut World| {
        start(world, options.clone(), failure.clone());
        match session.take() {
            Some(session) => tour::start(world, session),
            None => tour::offer_on_first_start(world),
        }
    });
    let exit = app.run();
    failures.try_recv().map_or(Ok(exit), Err)
}

/// The whole viewer, for an app that has `GlassboxPlugins` and a window.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        scene_plugins,
        dialog::plugin,
        menus::plugin,
        orbit::plugin,
        tour::plugin,
    ))
    .insert_resource(Inspector {
        open: true,
        ..default()
    });
}

/// Opens what the command line names. `failure` carries an error out of the app, which then quits.
pub fn start(world: &mut World, options: SceneOptions, failure: Sender<Error>) {
    // The inspector draws on the top camera, which so outlasts those of the scenes.
    world.spawn(glassbox_scenes::overlay_camera(100));
    opening::start(world, options, failure);
}

/// All that opens and keeps a scene, none of which needs a window.
fn scene_plugins(app: &mut App) {
    app.add_plugins((
        glassbox_scenes::HostPlugin,
        builder::plugin,
        cameras::plugin,
        objects::plugin,
        opening::plugin,
        second_window::plugin,
        shown::plugin,
    ));
}

/// A panic is Bevy's only way of saying that it cannot reach a display.
fn report_missing_display() {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if (panic.payload_as_str())
            .is_some_and(|text| text.starts_with("Failed to build event loop"))
        {
            messages::report(&anyhow!(
                "cannot open a window: no display was found (Wayland needs XWayland). \
                 `glassbox render -o FILE` needs no window"
            ));
            process::exit(1);
        }
        report_panic(panic);
    }));
}
