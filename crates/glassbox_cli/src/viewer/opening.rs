//! Replaces the scene that is shown. The old one stays until the new one is whole, or if it fails.

use std::{
    path::PathBuf,
    sync::mpsc::Sender,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result};
use bevy::{prelude::*, window::PrimaryWindow};
use bevy_glassbox::{
    batch::{Look, scene::Framing},
    formats::Format,
    inspector::{AppMenus, Notice},
    prelude::*,
};

use super::{
    builder, stage,
    staging::{STILL_LIFE, Staging, file_name},
};
use crate::{
    options::SceneOptions,
    scene::{
        ModelFile, SceneDescription, View,
        description::{Hex, Kind, Lights, Object, SHOWCASE},
    },
};

pub const BUSY_TITLE: &str = "Glassbox (loading)";

/// The rest are on standard error.
const MOST_REMARKS: usize = 5;

#[derive(Resource)]
struct Viewer {
    options: SceneOptions,
    /// The window's, for the scene that is shown.
    title: String,
}

#[derive(Resource)]
struct Opening {
    staging: Staging,
    started: Instant,
    then: Then,
}

/// Is told how an opening ended.
type Then = Box<dyn FnOnce(&mut World, Result<()>) + Send + Sync>;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (open_dropped_files, advance).chain());
}

/// Opens what the command line names. `failure` carries an error out of the app, which then quits.
pub fn start(world: &mut World, options: SceneOptions, failure: Sender<Error>) {
    let (scene, framing) = (
        describe(&options, &options.models),
        options.camera.framing(),
    );
    let title = "Glassbox".into();
    world.insert_resource(Viewer { options, title });
    let then = move |world: &mut World, result: Result<()>| {
        if let Err(error) = result {
            failure.send(error).expect("the receiver outlives the app");
            world.write_message(AppExit::error());
        }
    };
    begin(world, scene, framing, Box::new(then));
}

/// Opens these files together, or with none the built-in scene. A RON file alone is a tour.
pub fn open(world: &mut World, paths: Vec<PathBuf>) {
    if let [path] = &paths[..]
        && (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("ron"))
    {
        return crate::tour::open(world, path);
    }
    let models = match model_files(paths) {
        Ok(models) => models,
        Err(error) => return report(world, &error),
    };
    let options = &world.resource::<Viewer>().options;
    // The rest suited the size of the first scene.
    let Framing {
        up,
        azimuth,
        elevation,
        fov,
        ..
    } = options.camera.framing();
    let framing = Framing {
        up,
        azimuth,
        elevation,
        fov,
        ..default()
    };
    let then =
        |world: &mut World, result: Result<()>| _ = result.inspect_err(|it| report(world, it));
    begin(world, describe(options, &models), framing, Box::new(then));
}

/// `then` runs once `scene` is shown or has failed, unless another is opened before that.
pub fn open_scene(
    world: &mut World,
    scene: SceneDescription,
    then: impl FnOnce(&mut World, Result<(), String>) + Send + Sync + 'static,
) {
    let then = |world: &mut World, result: Result<()>| {
        let result = result.inspect_err(|error| report(world, error));
        then(world, result.map_err(|error| format!("{error:#}")));
    };
    begin(world, scene, default(), Box::new(then));
}

pub fn is_opening(world: &World) -> bool {
    world.contains_resource::<Opening>()
}

/// Fails if one cannot be read.
pub fn model_files(mut paths: Vec<PathBuf>) -> Result<Vec<ModelFile>> {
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
    models.collect()
}

/// `models`, or with none the built-in scene, placed and lit as the command line says.
fn describe(options: &SceneOptions, models: &[ModelFile]) -> SceneDescription {
    let steps = Some(
        options
            .placement
            .0
            .iter()
            .map(|&step| step.into())
            .collect(),
    );
    let placed = Object { steps, ..default() };
    let mut objects = Vec::from_iter(models.iter().map(|model| Object {
        add: Some(Kind::Model(model.path.clone())),
        color: Some(options.look.color.into()),
        ..placed.clone()
    }));
    if models.is_empty() {
        let name = STILL_LIFE.into();
        objects.push(Object { name, ..placed });
    }
    let background = Hex::from(options.look.background);
    SceneDescription {
        example: models.is_empty().then(|| SHOWCASE.into()),
        background: Some(background).filter(|&it| it != Look::default().background.into()),
        lighting: options.look.light.map(|towards| Lights::Single(*towards)),
        objects,
        ..default()
    }
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let paths: Vec<_> = (drops.read())
        .filter_map(|drop| match drop {
            FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
            _ => None,
        })
        .collect();
    if !paths.is_empty() {
        commands.queue(|world: &mut World| match builder::is_open(world) {
            true => builder::adding::import(world, paths),
            false => open(world, paths),
        });
    }
}

fn begin(world: &mut World, scene: SceneDescription, framing: Framing, then: Then) {
    if let Some(overtaken) = world.remove_resource::<Opening>() {
        world.despawn(overtaken.staging.root);
    }
    let aspect_ratio = world.resource::<Viewer>().options.camera.aspect_ratio();
    match Staging::start(world, scene, framing, aspect_ratio) {
        Ok(staging) => {
            set_title(world, BUSY_TITLE);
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
            world.resource_mut::<AppMenus>().notice = Some(Notice::Busy(progress));
            world.insert_resource(opening);
        }
        Err(error) => {
            world.despawn(opening.staging.root);
            end(world, Err(error), opening.then);
        }
    }
}

fn end(world: &mut World, result: Result<()>, then: Then) {
    set_title(world, &world.resource::<Viewer>().title.clone());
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
    let mut viewer = world.resource_mut::<Viewer>();
    viewer.title = match names[..] {
        [] => "Glassbox".into(),
        _ => format!("{} - Glassbox", names.join(", ")),
    };
    let look = viewer.options.look.for_pictures();
    let remarks = stage::show(world, staging, view, look);
    show_remarks(world, remarks);
}

/// With none, takes down the last notice.
pub fn show_remarks(world: &mut World, mut remarks: Vec<String>) {
    let more = remarks.len().saturating_sub(MOST_REMARKS);
    if more > 0 {
        remarks.truncate(MOST_REMARKS);
        remarks.push(format!("And {more} more."));
    }
    let remarks = Some(remarks.join("\n")).filter(|text| !text.is_empty());
    world.resource_mut::<AppMenus>().notice = remarks.map(Notice::Warning);
}

pub fn report(world: &mut World, error: &Error) {
    crate::messages::report(error);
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
