//! Takes one model from its file into the world.

use std::{
    fs::File,
    path::{self, Path, PathBuf},
};

use bevy::{
    asset::{AssetLoadError, AssetPath, LoadState},
    ecs::entity::EntityHashMap,
    gltf::GltfLoaderSettings,
    prelude::*,
};
use glassbox_formats::{Format, Model};

use super::SceneMesh;
use crate::error::{BatchError, Result};

/// A model file that is being read on another thread.
pub struct OpenedModel {
    path: PathBuf,
    pub(crate) asset: Handle<Model>,
}

impl OpenedModel {
    /// Starts to read a glTF, GLB, OBJ, STL or PLY file, with or without its own lights, and
    /// returns at once.
    pub fn new(world: &World, path: &Path, own_lights: bool) -> Result<Self> {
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
        let loader = world.resource::<AssetServer>().load_builder();
        let settings = move |settings: &mut GltfLoaderSettings| {
            settings.load_cameras = false;
            settings.load_lights = own_lights;
        };
        let asset = loader.with_settings(settings).load(asset_path);
        let path = path.to_owned();
        Ok(Self { path, asset })
    }

    /// As it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the file holds, or `None` while it is being read.
    pub fn contents<'w>(&self, world: &'w World) -> Result<Option<&'w Model>> {
        match world.resource::<AssetServer>().load_state(&self.asset) {
            LoadState::Failed(error) => Err(BatchError::input(&self.path, load_failure(&error))),
            _ => Ok(world.resource::<Assets<Model>>().get(&self.asset)),
        }
    }

    /// Puts its [`contents`](Self::contents) under a new child of `parent`. Gives that child, and
    /// the meshes, depth first.
    pub fn spawn(&self, world: &mut World, parent: Entity) -> Result<(Entity, Vec<SceneMesh>)> {
        let refuse = |cause: &str| BatchError::input(&self.path, cause);
        let contents = self.contents(world)?;
        let scene = contents.ok_or_else(|| refuse("it has not been read"))?;
        let (scene, name) = (scene.scene.id(), self.path.display().to_string());
        let root = (
            Name::new(name.clone()),
            Transform::IDENTITY,
            Visibility::default(),
            ChildOf(parent),
        );
        let root = world.spawn(root).id();
        spawn_under(world, scene, root).map_err(|cause| refuse(&cause))?;
        let meshes = SceneMesh::all_under(world, root, &name);
        if meshes.is_empty() {
            return Err(refuse("it holds no mesh"));
        }
        Ok((root, meshes))
    }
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
        AssetLoadError::AssetLoaderError(error) => {
            // With `RUST_BACKTRACE` set, a backtrace follows the first line.
            let report = error.error().to_string();
            report.lines().next().unwrap_or_default().into()
        }
        AssetLoadError::AssetLoaderPanic { .. } => "the file is corrupt".into(),
        error => error.to_string(),
    }
}
