//! Replaces the scene that is shown. The old one stays until the new one is whole, or if it fails.

use std::{
    path::PathBuf,
    sync::mpsc::Sender,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result};
use bevy::{prelude::*, window::PrimaryWindow};
use bevy_glassbox::{
    formats::Format,
    inspector::{AppMenus, Notice},
    prelude::*,
};

use super::{
    cameras::Cameras,
    staging::{Staging, file_name},
};
use crate::{
    options::SceneOptions,
    scene::{self, ModelFile, View},
};

pub const BUSY_TITLE: &str = "Glassbox (loading)";

/// The rest are on standard error.
const MOST_REMARKS: usize = 5;

#[derive(Resource)]
struct Viewer {
    options: SceneOptions,
    camera: Entity,
    /// The stage of the scene that is shown, and the window's title for it.
    shown: Option<(Entity, String)>,
}

#[derive(Resource)]
struct Opening {
    staging: Staging,
    started: Instant,
    /// For the files on the command line: carries an error out of the app, which then quits.
    failure: Option<Sender<Error>>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (open_dropped_files, advance).chain());
}

/// Opens what the command line names.
pub fn start(world: &mut World, options: SceneOptions, failure: Sender<Error>) {
    let camera = world.spawn(options.look.camera()).id();
    world.insert_resource(Viewer {
        options: options.clone(),
        camera,
        shown: None,
    });
    begin(world, Ok(options), Some(failure));
}

/// Opens these files together, or with none the built-in scene.
pub fn open(world: &mut World, mut paths: Vec<PathBuf>) {
    // A model is often picked along with its materials and textures.
    let is_model = |path: &PathBuf| Format::of(path).is_some();
    if paths.iter().any(is_model) {
        paths.retain(is_model);
    }
    let models = paths.into_iter().map(|path| {
        let name = path.display().to_string();
        let file = ModelFile::new(path).context(name)?;
        file.check_readable().map(|()| file)
    });
    let options = models.collect::<Result<_>>().map(|models| {
        let mut options = world.resource::<Viewer>().options.clone();
        options.models = models;
        // These suited the size of the first scene.
        let camera = &mut options.camera;
        (camera.eye, camera.target) = (None, None);
        (camera.ortho, camera.near, camera.far) = (None, None, None);
        options
    });
    begin(world, options, None);
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let paths: Vec<_> = (drops.read())
        .filter_map(|drop| match drop {
            FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
            _ => None,
        })
        .collect();
    if !paths.is_empty() {
        commands.queue(|world: &mut World| open(world, paths));
    }
}

fn begin(world: &mut World, options: Result<SceneOptions>, failure: Option<Sender<Error>>) {
    if let Some(overtaken) = world.remove_resource::<Opening>() {
        world.despawn(overtaken.staging.stage);
    }
    match options.and_then(|options| Staging::start(world, options)) {
        Ok(staging) => {
            set_title(world, BUSY_TITLE);
            world.insert_resource(Opening {
                staging,
                started: Instant::now(),
                failure,
            });
        }
        Err(error) => fail(world, error, failure),
    }
}

fn advance(world: &mut World) {
    let Some(mut opening) = world.remove_resource::<Opening>() else {
        return;
    };
    match opening.staging.advance(world) {
        Ok(Some(view)) => show(world, opening.staging, view),
        Ok(None) => {
            let progress = progress(world, &opening.staging, opening.started.elapsed());
            world.resource_mut::<AppMenus>().notice = Some(Notice::Busy(progress));
            world.insert_resource(opening);
        }
        Err(error) => {
            world.despawn(opening.staging.stage);
            fail(world, error, opening.failure);
        }
    }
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

fn show(world: &mut World, mut staging: Staging, view: View) {
    let names: Vec<_> = staging.models.iter().map(file_name).collect();
    let title = match names[..] {
        [] => "Glassbox".into(),
        _ => format!("{} - Glassbox", names.join(", ")),
    };
    set_title(world, &title);
    let mut viewer = world.resource_mut::<Viewer>();
    let camera = viewer.camera;
    if let Some((old, _)) = viewer.shown.replace((staging.stage, title)) {
        world.despawn(old);
        remove_added_lights(world, camera);
    }

    (world.entity_mut(staging.stage)).insert(Visibility::Inherited);
    scene::light(world, &staging.options, camera, &view);
    let cameras = Cameras::new(world, camera, staging.stage, view);
    world.insert_resource(cameras);
    world.insert_resource(staging.animations);

    let more = staging.remarks.len().saturating_sub(MOST_REMARKS);
    if more > 0 {
        staging.remarks.truncate(MOST_REMARKS);
        staging.remarks.push(format!("And {more} more."));
    }
    let remarks = Some(staging.remarks.join("\n")).filter(|text| !text.is_empty());
    world.resource_mut::<AppMenus>().notice = remarks.map(Notice::Warning);
}

/// A file's own lights are under its stage. Those that were added for it are not.
fn remove_added_lights(world: &mut World, camera: Entity) {
    let mut lights = world.query_filtered::<(Entity, Option<&ChildOf>), With<DirectionalLight>>();
    let added: Vec<_> = (lights.iter(world))
        .filter(|(_, child_of)| child_of.is_none_or(|child_of| child_of.parent() == camera))
        .map(|(light, _)| light)
        .collect();
    for light in added {
        world.despawn(light);
    }
}

fn fail(world: &mut World, error: Error, failure: Option<Sender<Error>>) {
    if let Some(failure) = failure {
        failure.send(error).expect("the receiver outlives the app");
        world.write_message(AppExit::error());
        return;
    }
    let shown = world.resource::<Viewer>().shown.clone();
    set_title(world, &shown.map_or("Glassbox".into(), |(_, title)| title));
    crate::messages::report(&error);
    show_error(world, format!("Cannot open {error:#}"));
}

/// Opens the inspector, which is where notices are shown.
pub fn show_error(world: &mut World, text: String) {
    world.resource_mut::<AppMenus>().notice = Some(Notice::Error(text));
    world.resource_mut::<Inspector>().open = true;
}

fn set_title(world: &mut World, title: &str) {
    let mut windows = world.query_filtered::<&mut Window, With<PrimaryWindow>>();
    for mut window in windows.iter_mut(world) {
        title.clone_into(&mut window.title);
    }
}
