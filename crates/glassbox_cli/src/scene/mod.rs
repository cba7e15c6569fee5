//! Builds the scene that the options describe, in a window's world or a headless one.

mod checker;
mod framing;
mod knot;
mod lights;
mod materials;
mod model;
mod placement;
mod showcase;

pub use framing::View;
pub use materials::keep_only_culling;
pub use model::ModelFile;
pub use placement::keep_outside_in_front;

use anyhow::{Result, ensure};
use bevy::{asset::UntypedAssetId, prelude::*};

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

/// One mesh entity, and what the user knows it by.
pub struct SceneMesh {
    pub entity: Entity,
    pub model: String,
    pub name: String,
}

impl SceneMesh {
    pub fn asset<'w>(&self, world: &'w World) -> Option<&'w Mesh> {
        let mesh = world.get::<Mesh3d>(self.entity)?;
        world.resource::<Assets<Mesh>>().get(mesh)
    }
}

impl LoadingScene {
    pub fn start(world: &mut World, options: &SceneOptions) -> Result<Self> {
        let parent = placement::spawn_parent(world, &options.placement);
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

    /// The assets that the model files become.
    pub fn files(&self) -> impl Iterator<Item = UntypedAssetId> {
        self.models.iter().filter_map(Model::file)
    }

    /// Call once a frame, until it gives the scene.
    pub fn poll(&mut self, world: &mut World) -> Result<Option<Scene>> {
        let mut all_spawned = true;
        for model in &mut self.models {
            all_spawned &= model.poll(world)?;
        }
        if !all_spawned || materials::textures_are_loading(world) {
            return Ok(None);
        }

        let mut meshes = Vec::new();
        for model in &self.models {
            let found = model.meshes(world);
            ensure!(!found.is_empty(), "{}: it holds no mesh", model.name);
            meshes.extend(found);
        }
        materials::drop_failed_textures(world, &meshes);
        materials::paint_uncolored(world, &meshes, self.options.look.color);
        placement::keep_sheared_meshes_in_view(world, &meshes);
        let options = self.options.clone();
        Ok(Some(Scene { options, meshes }))
    }
}

impl Scene {
    /// Points `camera` at the scene, for a picture of this shape, and lights what it sees.
    pub fn show(&self, world: &mut World, camera: Entity, aspect_ratio: f32) -> Result<View> {
        let view = View::of_meshes(world, &self.meshes, &self.options.camera, aspect_ratio)?;
        world
            .entity_mut(camera)
            .insert((view.transform, view.projection.clone()));
        match self.options.look.light {
            Some(towards) => lights::single(world, towards),
            None if self.options.models.is_empty() => lights::daylight(world, &view),
            None => lights::rig(world, camera),
        }
        Ok(view)
    }
}
