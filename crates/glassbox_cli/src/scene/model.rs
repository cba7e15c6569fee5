//! Takes one model from its file into the world.

use std::{
    fs::File,
    path::{self, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use bevy::{
    asset::{AssetLoadError, AssetPath, LoadState, UntypedAssetId},
    gltf::GltfLoaderSettings,
    prelude::*,
    world_serialization::InstanceId,
};
use bevy_glassbox::formats::{self, Format};

use super::{SceneMesh, showcase};

/// A path whose extension names a format that can be loaded.
#[derive(Clone)]
pub struct ModelFile {
    pub path: PathBuf,
    format: Format,
}

impl ModelFile {
    pub fn new(path: PathBuf) -> Result<Self> {
        let format = Format::of(&path)
            .context("a model's name must end in .gltf, .glb, .obj, .stl or .ply")?;
        Ok(Self { path, format })
    }

    pub fn is_obj(&self) -> bool {
        matches!(self.format, Format::Obj)
    }

    /// Finds a missing or unreadable file before a GPU is started for it.
    pub fn check_readable(&self) -> Result<()> {
        let name = self.path.display();
        ensure!(!self.path.is_dir(), "{name}: it is a folder");
        File::open(&self.path).with_context(|| name.to_string())?;
        Ok(())
    }
}

/// A model on its way into the world.
pub(super) struct Model {
    /// The path as the user wrote it.
    pub name: String,
    root: Entity,
    source: Source,
    progress: Progress,
}

#[derive(Clone, Copy)]
enum Progress {
    Loading,
    Spawning(InstanceId),
    Spawned,
}

enum Source {
    Showcase,
    File(Handle<formats::Model>),
}

impl Model {
    pub fn showcase(world: &mut World, parent: Entity) -> Self {
        Self::new(world, parent, "Built-in scene".into(), Source::Showcase)
    }

    pub fn load(world: &mut World, parent: Entity, file: &ModelFile, lights: bool) -> Result<Self> {
        let name = file.path.display().to_string();
        // Not parsed from text, where `#` and `://` would have a meaning.
        let path = AssetPath::from_path_buf(path::absolute(&file.path).context(name.clone())?);
        let loader = world.resource::<AssetServer>().load_builder();
        let settings = move |settings: &mut GltfLoaderSettings| {
            settings.load_cameras = false;
            settings.load_lights = lights;
        };
        let source = Source::File(loader.with_settings(settings).load(path));
        Ok(Self::new(world, parent, name, source))
    }

    fn new(world: &mut World, parent: Entity, name: String, source: Source) -> Self {
        let root = world.spawn((
            Name::new(name.clone()),
            Transform::IDENTITY,
            Visibility::default(),
            ChildOf(parent),
        ));
        Self {
            name,
            root: root.id(),
            source,
            progress: Progress::Loading,
        }
    }

    /// The asset that its file becomes.
    pub fn file(&self) -> Option<UntypedAssetId> {
        match &self.source {
            Source::Showcase => None,
            Source::File(model) => Some(model.into()),
        }
    }

    /// Whether the model has been in the world for a frame, and so has its global transforms.
    pub fn poll(&mut self, world: &mut World) -> Result<bool> {
        let spawner = world.resource::<WorldInstanceSpawner>();
        match self.progress {
            Progress::Loading => {
                self.progress = self.spawn_if_loaded(world).context(self.name.clone())?;
                Ok(false)
            }
            Progress::Spawning(instance) => Ok(spawner.instance_is_ready(instance)),
            Progress::Spawned => Ok(true),
        }
    }

    fn spawn_if_loaded(&self, world: &mut World) -> Result<Progress> {
        let scene = match &self.source {
            Source::Showcase => {
                showcase::spawn(world, self.root);
                return Ok(Progress::Spawned);
            }
            Source::File(model) if is_loaded(world, model)? => {
                let model = world.resource::<Assets<formats::Model>>().get(model);
                &model.context("it holds no scene")?.scene
            }
            _ => return Ok(Progress::Loading),
        };
        // No `WorldAssetRoot`: a scene that lost a texture would count as a failed asset in use.
        let scene = scene.clone();
        let mut spawner = world.resource_mut::<WorldInstanceSpawner>();
        Ok(Progress::Spawning(spawner.spawn_as_child(scene, self.root)))
    }

    /// Its mesh entities, depth first.
    pub fn meshes(&self, world: &mut World) -> Vec<SceneMesh> {
        let mut children = world.query::<&Children>();
        (children
            .query(world)
            .iter_descendants_depth_first(self.root))
        .map(|entity| world.entity(entity))
        .filter(|entity| entity.contains::<Mesh3d>())
        .map(|entity| SceneMesh {
            entity: entity.id(),
            model: self.name.clone(),
            name: entity.get::<Name>().map_or("unnamed", Name::as_str).into(),
        })
        .collect()
    }
}

fn is_loaded(world: &World, asset: impl Into<UntypedAssetId>) -> Result<bool> {
    match world.resource::<AssetServer>().load_state(asset) {
        LoadState::Failed(error) => bail!(cause(&error)),
        state => Ok(state.is_loaded()),
    }
}

/// Why a load failed, without the names of Bevy's loaders.
pub(super) fn cause(error: &AssetLoadError) -> String {
    match error {
        AssetLoadError::AssetLoaderError(error) => error.error().to_string().trim_end().into(),
        AssetLoadError::AssetLoaderPanic { .. } => "the file is corrupt".into(),
        error => error.to_string(),
    }
}
