//! Takes one model from its file into the world.

use std::{
    fs::File,
    path::{self, Path, PathBuf},
};

use bevy::{
    asset::{AssetPath, LoadState},
    ecs::entity::EntityHashMap,
    gltf::GltfLoaderSettings,
    prelude::*,
};
use glassbox_headless::HeadlessError;

use super::Studio;
use crate::{
    error::{BatchError, Result, load_failure},
    scene::SceneMesh,
};

const EXTENSIONS: [&str; 5] = ["gltf", "glb", "obj", "stl", "ply"];

/// A model file that is being read on another thread.
pub struct OpenedModel {
    path: PathBuf,
    asset: UntypedHandle,
}

/// The extension in lower case, if it is that of a model.
pub(crate) fn model_extension(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    (EXTENSIONS.into_iter()).find(|known| extension.eq_ignore_ascii_case(known))
}

impl Studio {
    /// Starts to read a glTF, GLB, OBJ, STL or PLY file, and returns at once.
    pub fn open(&self, path: &Path) -> Result<OpenedModel> {
        let absolute = (File::open(path).and_then(|_| path::absolute(path)))
            .map_err(|error| BatchError::input(path, error))?;
        // Not parsed from text, where `#` and `://` would have a meaning.
        let asset_path = AssetPath::from_path_buf(absolute);
        let loader = self.world().resource::<AssetServer>().load_builder();
        let own_lights = self.look.light.is_none();
        let asset = match model_extension(path) {
            Some("gltf" | "glb") => {
                let settings = move |settings: &mut GltfLoaderSettings| {
                    settings.load_cameras = false;
                    settings.load_lights = own_lights;
                };
                let gltf: Handle<Gltf> = loader.with_settings(settings).load(asset_path);
                gltf.untyped()
            }
            Some(_) => loader.load::<WorldAsset>(asset_path).untyped(),
            None => {
                let cause = format!("a model's name must end in .{}", EXTENSIONS.join(", ."));
                return Err(BatchError::input(path, cause));
            }
        };
        let path = path.to_owned();
        Ok(OpenedModel { path, asset })
    }

    /// Waits for the file, and puts what it holds under [`Self::root`]. Gives its meshes, depth
    /// first, for [`Self::stage`].
    pub fn spawn(&mut self, OpenedModel { path, asset }: OpenedModel) -> Result<Vec<SceneMesh>> {
        match self.app.wait_for(&asset) {
            // The file's own state tells a broken model from one that only lacks a texture.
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

fn scene_of(world: &World, asset: &UntypedHandle) -> Result<AssetId<WorldAsset>, String> {
    if let LoadState::Failed(error) = world.resource::<AssetServer>().load_state(asset) {
        return Err(load_failure(&error));
    }
    let Ok(gltf) = asset.id().try_typed::<Gltf>() else {
        return Ok(asset.id().typed());
    };
    (world.resource::<Assets<Gltf>>().get(gltf))
        .and_then(|gltf| gltf.default_scene.as_ref().or(gltf.scenes.first()))
        .map(Handle::id)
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
