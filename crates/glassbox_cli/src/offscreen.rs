//! A scene and its camera in an app with no window: what the subcommands for one frame start from.

use anyhow::Result;
use bevy_glassbox::batch::{Look, Studio, scene::lights};

use crate::{
    options::SceneOptions,
    scene::{ModelFile, SceneMesh, View, showcase},
};

/// A scene that is loaded, framed and lit, and has not been drawn yet.
pub struct Offscreen {
    pub studio: Studio,
    pub view: View,
}

impl Offscreen {
    pub fn new(options: &SceneOptions) -> Result<Self> {
        Self::with_look(options, options.look.for_pictures())
    }

    pub fn with_look(options: &SceneOptions, look: Look) -> Result<Self> {
        (options.models.iter()).try_for_each(ModelFile::check_readable)?;
        let mut studio = Studio::new(options.camera.size, look, options.placement.0.clone())?;
        let files: Vec<_> = (options.models.iter())
            .map(|model| studio.open(&model.path))
            .collect();
        let mut meshes = Vec::new();
        for file in files {
            meshes.extend(studio.spawn(file?)?);
        }
        let (root, camera) = (studio.root(), studio.camera());
        if options.models.is_empty() {
            showcase::spawn(studio.world_mut(), root);
            meshes = SceneMesh::all_under(studio.world_mut(), root, "Built-in scene");
        }
        studio.stage(meshes)?;
        let view = studio.frame(&options.camera.framing())?;
        let world = studio.world_mut();
        match options.look.light {
            Some(towards) => lights::single(world, towards),
            None if options.models.is_empty() => lights::daylight(world, &view),
            None => lights::rig(world, camera),
        }
        Ok(Self { studio, view })
    }
}
