//! Whether a mesh's assets have loaded, and may go to the GPU.

use super::Case;
use crate::{Cause, Finding, words};
use bevy::{
    asset::{
        LoadState, RecursiveDependencyLoadState, RenderAssetUsages, UntypedAssetId,
        VisitAssetDependencies,
    },
    prelude::*,
};
use glassbox_probe::Drawer;

pub(super) const WAIT: &str = "Wait: it will show by itself.";

fn described(server: &AssetServer, kind: &str, id: UntypedAssetId) -> String {
    match server.get_path(id) {
        Some(path) => format!("its {kind} \"{path}\""),
        None => format!("its {kind}"),
    }
}

/// For an asset that is not there.
fn absent(world: &World, kind: &str, id: UntypedAssetId) -> Finding {
    let server = world.resource::<AssetServer>();
    let asset = described(server, kind, id);
    match server.load_state(id) {
        LoadState::Loading => Finding::state(
            Cause::AssetLoading,
            format!("{asset} is still loading."),
            WAIT,
        ),
        LoadState::Failed(error) => failed(&asset, error),
        LoadState::NotLoaded | LoadState::Loaded => Finding::problem(
            Cause::AssetMissing,
            format!("the handle of {asset} has no asset behind it."),
            "Use the handle that `Assets::add` or `AssetServer::load` gave, and do not remove the \
             asset.",
        ),
    }
}

fn failed(asset: &str, error: impl ToString) -> Finding {
    // A backtrace may follow the first line.
    let error = words::one_line(error.to_string().lines().next().unwrap_or_default());
    Finding::problem(
        Cause::AssetMissing,
        format!("{asset} failed to load, and Bevy will wait for it for ever: {error}."),
        "Mend the path, which starts in the `assets` folder, or the label after its `#`.",
    )
}

pub(super) fn unavailable<A: Asset>(
    world: &World,
    kind: &str,
    id: impl Into<AssetId<A>>,
) -> Option<Finding> {
    let id = id.into();
    (!world.get_resource::<Assets<A>>()?.contains(id)).then(|| absent(world, kind, id.untyped()))
}

fn kept_from_gpu(
    world: &World,
    kind: &str,
    id: UntypedAssetId,
    usage: RenderAssetUsages,
) -> Option<Finding> {
    (!usage.contains(RenderAssetUsages::RENDER_WORLD)).then(|| {
        Finding::problem(
            Cause::AssetUsage,
            format!(
                "{} lacks `RenderAssetUsages::RENDER_WORLD`, so it never reaches the GPU.",
                described(world.resource(), kind, id)
            ),
            "Make it with `RenderAssetUsages::default()`.",
        )
    })
}

pub(super) fn not_on_gpu() -> Finding {
    Finding::state(Cause::AssetLoading, "it has not reached the GPU yet.", WAIT)
}

/// `None` once the scene is there: its meshes then speak for themselves.
pub(super) fn of_scene(world: &World, root: EntityRef) -> Option<Finding> {
    let scene = root.get::<WorldAssetRoot>()?.id();
    let server = world.resource::<AssetServer>();
    if root.contains::<Children>() {
        return None;
    }
    unavailable(world, "scene", scene).or_else(|| {
        match server.recursive_dependency_load_state(scene) {
            RecursiveDependencyLoadState::Failed(error) => {
                Some(failed(&described(server, "scene", scene.untyped()), error))
            }
            RecursiveDependencyLoadState::Loading => Some(not_on_gpu()),
            _ => None,
        }
    })
}

/// `custom` is its material, if that is no `StandardMaterial`.
pub(super) fn check(
    case: &mut Case,
    custom: Option<UntypedAssetId>,
    failed_images: &[AssetId<Image>],
) {
    let world = case.world;
    if let (Some(Drawer::Unprepared), Some(material)) =
        (case.drawer, custom.filter(|_| case.tally.is_some()))
    {
        let server = world.resource::<AssetServer>();
        let texture = failed_images
            .iter()
            .find(|&&id| server.load_state(id).is_failed());
        let finding = match texture {
            _ if server.load_state(material).is_failed() => absent(world, "material", material),
            Some(texture) => {
                let mut finding = absent(world, "likely texture", texture.untyped());
                finding
                    .detail
                    .insert_str(0, "its material is not on the GPU, and ");
                finding
            }
            None => Finding::state(
                Cause::AssetLoading,
                "its material is not on the GPU yet.",
                "Wait. If it stays so, check that the material and each of its textures exist.",
            ),
        };
        case.report([finding]);
    }
    // What is listed is on the GPU, whatever has become of the main world's copy.
    if case.tally.is_some() {
        return;
    }
    if let Some(id) = case.entity.get::<Mesh3d>().map(|mesh| mesh.id()) {
        case.report(match world.resource::<Assets<Mesh>>().get(id) {
            Some(mesh) => kept_from_gpu(world, "mesh", id.untyped(), mesh.asset_usage),
            None => Some(absent(world, "mesh", id.untyped())),
        });
    }
    if let Some(handle) = case.entity.get::<MeshMaterial3d<StandardMaterial>>() {
        case.report(unavailable(world, "material", &handle.0));
    }
    let mut textures = Vec::new();
    if let Some(material) = case.material {
        material.visit_dependencies(&mut |id| textures.extend(id.try_typed::<Image>()));
    }
    case.report(textures.into_iter().find_map(
        |id| match world.resource::<Assets<Image>>().get(id) {
            Some(image) => kept_from_gpu(world, "texture", id.untyped(), image.asset_usage),
            None => Some(absent(world, "texture", id.untyped())),
        },
    ));
}
