//! The files that the user names, drops or picks, and the scene that they make.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bevy::prelude::*;
use bevy_glassbox::{
    batch::{Look, scene::Framing},
    formats::Format,
};

use super::{
    builder, notices,
    opening::{self, CommandLine},
    staging::STILL_LIFE,
};
use crate::{
    options::SceneOptions,
    scene::{
        ModelFile, SceneDescription,
        description::{Hex, Kind, Lights, Object, SHOWCASE},
    },
    tour,
};

/// File managers copy a path with quotes round it.
pub fn typed_path(text: &str) -> PathBuf {
    text.trim().trim_matches(['"', '\'']).into()
}

/// Opens these files together, or with none the built-in scene. A RON file alone is a tour.
pub fn open(world: &mut World, paths: Vec<PathBuf>) {
    if is_tour(&paths) {
        return tour::open(world, &paths[0]);
    }
    let models = match models(paths) {
        Ok(models) => models,
        Err(error) => return notices::cannot_open(world, &error),
    };
    let options = world.resource::<CommandLine>();
    // The camera's other options suited the size of the first scene.
    let framing = Framing {
        up: options.camera.up,
        azimuth: options.camera.azimuth,
        elevation: options.camera.elevation,
        fov: options.camera.fov,
        ..default()
    };
    let scene = describe(options, &models);
    opening::open_then(world, scene, framing, |_| {});
}

fn is_tour(paths: &[PathBuf]) -> bool {
    matches!(paths, [path] if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")))
}

/// Fails if one cannot be read.
pub fn models(mut paths: Vec<PathBuf>) -> Result<Vec<ModelFile>> {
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
pub fn describe(options: &SceneOptions, models: &[ModelFile]) -> SceneDescription {
    let steps = options.placement.0.iter().map(|&step| step.into());
    let placed = Object {
        steps: Some(steps.collect()),
        ..default()
    };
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

/// On the Build page, models join the scene instead of replacing it.
pub fn take_dropped(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let paths: Vec<_> = (drops.read())
        .filter_map(|drop| match drop {
            FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
            _ => None,
        })
        .collect();
    if !paths.is_empty() {
        commands.queue(
            |world: &mut World| match builder::is_open(world) && !is_tour(&paths) {
                true => builder::adding::import(world, paths),
                false => open(world, paths),
            },
        );
    }
}
