//! A scene and its camera in an app with no window: what every subcommand starts from.

use anyhow::Result;
use bevy::{camera::RenderTarget, ecs::entity::EntityHashMap, prelude::*};
use bevy_glassbox::{
    headless::{Headless, HeadlessError},
    prelude::*,
    probe::Answer,
};

use crate::{
    options::SceneOptions,
    scene::{LoadingScene, ModelFile, Scene, SceneMesh, View},
};

/// A loaded scene, with a camera that has drawn nothing yet.
pub struct Offscreen {
    pub app: Headless,
    pub scene: Scene,
    pub camera: Entity,
    pub view: View,
    /// The image that the camera draws into.
    pub target: Handle<Image>,
}

impl Offscreen {
    pub fn new(options: &SceneOptions) -> Result<Self> {
        options
            .models
            .iter()
            .try_for_each(ModelFile::check_readable)?;
        let mut app = Headless::new(GlassboxPlugins)?;
        let target = app.target(options.camera.size)?;
        let mut loading = LoadingScene::start(app.world_mut(), options)?;
        for file in loading.files() {
            match app.wait_for(file) {
                // Polling tells a broken model from one that only lacks a texture.
                Ok(()) | Err(HeadlessError::Asset { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        let scene = app.frames_until(|world| loading.poll(world).transpose())??;

        let world = app.world_mut();
        let camera = (options.look.camera(), RenderTarget::from(target.clone()));
        let camera = world.spawn(camera).id();
        let view = scene.show(world, camera, options.camera.aspect_ratio())?;
        Ok(Self {
            app,
            scene,
            camera,
            view,
            target,
        })
    }

    /// Measures the frames from now on, until one gives an answer.
    pub fn ask<T: Answer<Question = ()>>(&mut self) -> Result<T> {
        let camera = self.camera;
        self.app
            .world_mut()
            .entity_mut(camera)
            .insert(Probe::<T>::default());
        let answer = self
            .app
            .frames_until(|world| world.get_mut::<Probe<T>>(camera)?.take())?;
        self.app.world_mut().entity_mut(camera).remove::<Probe<T>>();
        Ok(answer)
    }

    /// The meshes in view that Bevy draws rather than Glassbox, in the scene's order.
    pub fn left_to_bevy(&mut self) -> Result<Vec<(&SceneMesh, LeftToBevy)>> {
        let drawn: Drawn = self.ask()?;
        let reasons: EntityHashMap<_> = drawn.by_bevy.into_iter().collect();
        Ok((self.scene.meshes.iter())
            .filter_map(|mesh| Some((mesh, *reasons.get(&mesh.entity)?)))
            .collect())
    }
}
