//! Replaces the scene that is shown. The old one stays until the new one is whole, or if it fails.

use std::{
    sync::mpsc::Sender,
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use bevy::{prelude::*, window::PrimaryWindow};
use bevy_glassbox::batch::scene::Framing;

use super::{
    files, notices, shown,
    staging::{Staging, file_name},
};
use crate::{
    options::SceneOptions,
    scene::{SceneDescription, View},
};

pub const BUSY_TITLE: &str = "Glassbox (loading)";

/// What the viewer was started with.
#[derive(Resource, Deref)]
pub struct CommandLine(SceneOptions);

/// The window's, for the scene that is shown.
#[derive(Resource)]
struct Title(String);

#[derive(Resource)]
struct Opening {
    staging: Staging,
    started: Instant,
    then: Then,
}

/// Is told how an opening ended.
type Then = Box<dyn FnOnce(&mut World, Result<()>) + Send + Sync>;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (files::take_dropped, advance).chain());
}

/// Opens what the command line names. `failure` carries an error out of the app, which then quits.
pub fn start(world: &mut World, options: SceneOptions, failure: Sender<Error>) {
    let scene = files::describe(&options, &options.models);
    let framing = options.camera.framing();
    world.insert_resource(CommandLine(options));
    let then = move |world: &mut World, result: Result<()>| {
        if let Err(error) = result {
            failure.send(error).expect("the receiver outlives the app");
            world.write_message(AppExit::error());
        }
    };
    begin(world, scene, framing, Box::new(then));
}

/// The user is told if it fails.
pub fn open(world: &mut World, scene: SceneDescription) {
    open_then(world, scene, default(), |_| {});
}

/// As [`open`]. `framing` is for a scene with no camera of its own. `on_shown` runs once the scene
/// is there, which it never is if another is opened before that.
pub fn open_then(
    world: &mut World,
    scene: SceneDescription,
    framing: Framing,
    on_shown: impl FnOnce(&mut World) + Send + Sync + 'static,
) {
    let then = |world: &mut World, result: Result<()>| match result {
        Ok(()) => on_shown(world),
        Err(error) => notices::cannot_open(world, &error),
    };
    begin(world, scene, framing, Box::new(then));
}

pub fn is_opening(world: &World) -> bool {
    world.contains_resource::<Opening>()
}

fn begin(world: &mut World, scene: SceneDescription, framing: Framing, then: Then) {
    if let Some(overtaken) = world.remove_resource::<Opening>() {
        world.despawn(overtaken.staging.root);
    }
    let aspect_ratio = world.resource::<CommandLine>().camera.aspect_ratio();
    match Staging::start(world, scene, framing, aspect_ratio) {
        Ok(staging) => {
            set_title(world, BUSY_TITLE.into());
            let started = Instant::now();
            world.insert_resource(Opening {
                staging,
                started,
                then,
            });
        }
        Err(error) => end(world, Err(error), then),
    }
}

fn advance(world: &mut World) {
    let Some(mut opening) = world.remove_resource::<Opening>() else {
        return;
    };
    match opening.staging.advance(world) {
        Ok(Some(view)) => {
            show(world, opening.staging, view);
            end(world, Ok(()), opening.then);
        }
        Ok(None) => {
            let progress = progress(world, &opening.staging, opening.started.elapsed());
            notices::busy(world, progress);
            world.insert_resource(opening);
        }
        Err(error) => {
            world.despawn(opening.staging.root);
            end(world, Err(error), opening.then);
        }
    }
}

fn end(world: &mut World, result: Result<()>, then: Then) {
    let title = world.get_resource::<Title>().map_or("Glassbox", |it| &it.0);
    set_title(world, title.to_owned());
    then(world, result);
}

fn progress(world: &World, staging: &Staging, elapsed: Duration) -> String {
    let Ok(Some(number)) = staging.first_unread(world) else {
        return "Placing the scene".into();
    };
    let (name, seconds) = (file_name(&staging.models[number]), elapsed.as_secs());
    match staging.models.len() {
        1 => format!("Reading {name}: {seconds} s"),
        count => format!("Reading {name}, {} of {count}: {seconds} s", number + 1),
    }
}

fn show(world: &mut World, staging: Staging, view: View) {
    let example = staging.scene.example().map(|example| example.title.into());
    let names = Vec::from_iter(
        example
            .into_iter()
            .chain(staging.models.iter().map(file_name)),
    );
    world.insert_resource(Title(match names[..] {
        [] => "Glassbox".into(),
        _ => format!("{} - Glassbox", names.join(", ")),
    }));
    let settings = world.resource::<CommandLine>().look.for_pictures().settings;
    let remarks = shown::replace(world, staging, view, settings);
    notices::remarks(world, remarks);
}

fn set_title(world: &mut World, title: String) {
    let mut windows = world.query_filtered::<&mut Window, With<PrimaryWindow>>();
    if let Ok(mut window) = windows.single_mut(world) {
        window.title = title;
    }
}
