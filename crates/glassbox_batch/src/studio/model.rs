//! Takes one model from its file into the world.

use std::{
    fs::File,
    path::{self, Path, PathBuf},
};

use bevy::{
    asset::{AssetLoadError, AssetPath, LoadState},
    diagnostic::FrameCount,
    ecs::entity::EntityHashMap,
    gltf::GltfLoaderSettings,
    prelude::*,
};
use glassbox_formats::{Format, Model};
use glassbox_headless::HeadlessError;

use super::Studio;
use crate::{
    error::{BatchError, Result},
    scene::SceneMesh,
};

/// A model file that is being read on another thread.
pub struct OpenedModel {
    path: PathBuf,
    asset: Handle<Model>,
}

impl Studio {
    /// Starts to read a glTF, GLB, OBJ, STL or PLY file, and returns at once.
    pub fn open(&self, path: &Path) -> Result<OpenedModel> {
        if Format::of(path).is_none() {
            let extensions = Format::EXTENSIONS
                .map(|(extension, _)| extension)
                .join(", .");
            let cause = format!("a model's name must end in one of .{extensions}");
            return Err(BatchError::input(path, cause));
        }
        let absolute = (File::open(path).and_then(|_| path::absolute(path)))
            .map_err(|error| BatchError::input(path, error))?;
        // Not parsed from text, where `#` and `://` would have a meaning.
        let asset_path = AssetPath::from_path_buf(absolute);
        let loader = self.world().resource::<AssetServer>().load_builder();
        let own_lights = self.look.light.is_none();
        let settings = move |settings: &mut GltfLoaderSettings| {
            settings.load_cameras = false;
            settings.load_lights = own_lights;
        };
        let asset = loader.with_settings(settings).load(asset_path);
        let path = path.to_owned();
        Ok(OpenedModel { path, asset })
    }

    /// Waits for the file, and puts what it holds under [`Self::root`]. Gives its meshes, depth
    /// first, for [`Self::stage`].
    pub fn spawn(&mut self, OpenedModel { path, asset }: OpenedModel) -> Result<Vec<SceneMesh>> {
        // The first frame compiles Bevy's own pipelines, and can do that while the file is read.
        if self.world().resource::<FrameCount>().0 == 0 {
            self.app.frame()?;
        }
        match self.app.wait_for(&asset) {
            // A failure is worded below, with the path as it was given.
            Ok(()) | Err(HeadlessError::Asset { .. }) => {}
            Err(error) => return Err(error.into()),
        }
        let world = self.app.world_mut();
        let model = (
            Transform::IDENTITY,
            Visibility::default(),
            ChildOf(self.root),
        );
        let model = world.spawn(model).id();
        (scene_of(world, &asset).and_then(|scene| spawn_under(world, scene, model)))
            .map_err(|cause| BatchError::input(&path, cause))?;
        let meshes = SceneMesh::all_under(world, model, &path.display().to_string());
        if meshes.is_empty() {
            return Err(BatchError::input(&path, "it holds no mesh"));
        }
        Ok(meshes)
    }
}

fn scene_of(world: &World, asset: &Handle<Model>) -> Result<AssetId<WorldAsset>, String> {
    if let LoadState::Failed(error) = world.resource::<AssetServer>().load_state(asset) {
        return Err(load_failure(&error));
    }
    (world.resource::<Assets<Model>>().get(asset))
        .map(|model| model.scene.id())
        .ok_or_else(|| "it holds no scene".into())
}

/// Bevy's spawner would take a frame, and keep a record of every model for ever.
fn spawn_under(
    world: &mut World,
    scene: AssetId<WorldAsset>,
    parent: Entity,
) -> Result<(), String> {
    let registry = world.resource::<AppTypeRegistry>().clone();
    let mut spawned = EntityHashMap::default();
    let written = world.resource_scope(|world, scenes: Mut<Assets<WorldAsset>>| {
        let scene = scenes.get(scene).ok_or("it holds no scene")?;
        (scene.write_to_world_with(world, &mut spawned, &registry))
            .map_err(|error| error.to_string())
    });
    // In the file's order, which the map does not keep.
    let mut spawned: Vec<_> = spawned.into_iter().collect();
    spawned.sort_by_key(|(in_file, _)| in_file.index_u32());
    for (_, entity) in spawned {
        if !world.entity(entity).contains::<ChildOf>() {
            world.entity_mut(entity).insert(ChildOf(parent));
        }
    }
    written
}

/// Why a load failed, without the names of Bevy's loaders.
fn load_failure(error: &AssetLoadError) -> String {
    match error {
        AssetLoadError::AssetLoaderError(error) => error.error().to_string().trim_end().into(),
        AssetLoadError::AssetLoaderPanic { .. } => "the file is corrupt".into(),
        error => error.to_string(),
    }
}
