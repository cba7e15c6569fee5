//! Builds the scene that the options describe, in a window's world.

mod checker;
mod knot;
mod model;
pub mod showcase;

pub use bevy_glassbox::batch::scene::{SceneMesh, View};
pub use model::ModelFile;

use anyhow::{Result, ensure};
use bevy::prelude::*;
use bevy_glassbox::batch::scene::{self, lights};

use crate::options::SceneOptions;
use model::Model;

/// A scene whose files are being read.
pub struct LoadingScene {
    options: SceneOptions,
    models: Vec<Model>,
}

/// A scene that is in the world, and waits for a camera.
pub struct Scene {
    options: SceneOptions,
    /// Model by model, and depth first within each. A mesh's place here is its entity number.
    pub meshes: Vec<SceneMesh>,
}

impl LoadingScene {
    pub fn start(world: &mut World, options: &SceneOptions) -> Result<Self> {
        let parent = (
            Name::new("Models"),
            options.placement.0.clone(),
            Visibility::default(),
        );
        let parent = world.spawn(parent).id();
        let own_lights = options.look.light.is_none();
        let models = match &options.models[..] {
            [] => vec![Model::showcase(world, parent)],
            files => (files.iter())
                .map(|file| Model::load(world, parent, file, own_lights))
                .collect::<Result<_>>()?,
        };
        let options = options.clone();
        Ok(Self { options, models })
    }

    /// Call once a frame, until it gives the scene.
    pub fn poll(&mut self, world: &mut World) -> Result<Option<Scene>> {
        let mut all_spawned = true;
        for model in &mut self.models {
            all_spawned &= model.poll(world)?;
        }
        if !all_spawned {
            return Ok(None);
        }

        let mut meshes = Vec::new();
        for model in &self.models {
            let found = model.meshes(world);
            ensure!(!found.is_empty(), "{}: it holds no mesh", model.name);
            meshes.extend(found);
        }
        scene::paint_uncolored(world, &meshes, self.options.look.color);
        scene::keep_sheared_meshes_in_view(world, meshes.iter().map(|mesh| mesh.entity));
        let options = self.options.clone();
        Ok(Some(Scene { options, meshes }))
    }
}

impl Scene {
    /// Points `camera` at the scene, for a picture of this shape, and lights what it sees.
    pub fn show(&self, world: &mut World, camera: Entity, aspect_ratio: f32) -> Result<View> {
        let view = (self.options.camera.framing())
            .view(|| scene::outline(world, &self.meshes), aspect_ratio)?;
        world
            .entity_mut(camera)
            .insert((view.transform, view.projection.clone()));
        light(world, &self.options, camera, &view);
        Ok(view)
    }
}

/// Lights what `camera` sees from `view`.
pub fn light(world: &mut World, options: &SceneOptions, camera: Entity, view: &View) {
    match options.look.light {
        Some(towards) => lights::single(world, towards),
        None if options.models.is_empty() => lights::daylight(world, view),
        None => lights::rig(world, camera),
    }
}
