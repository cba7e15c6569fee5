//! The assets that the scene refers to, and how far each has come on its way to the GPU.

use std::any::TypeId;

use bevy::{
    asset::{RenderAssetUsages, UntypedAssetId, VisitAssetDependencies},
    camera::RenderTarget,
    light::Skybox,
    pbr::{PreparedMaterial, RenderMaterialInstances},
    prelude::*,
    render::{
        erased_render_asset::ErasedRenderAssets, mesh::RenderMesh, render_asset::RenderAssets,
        texture::GpuImage,
    },
    world_serialization::{WorldInstance, WorldInstanceSpawner},
};

use crate::{
    HeadlessError,
    loading::{FailedImages, is_loading, name_of},
};

/// Every scene, mesh, standard material and image that an entity refers to, each once.
pub(crate) fn assets_in_use(world: &World) -> Vec<UntypedAssetId> {
    let mut assets: Vec<UntypedAssetId> = Vec::new();
    for_each(world, |root: &WorldAssetRoot| assets.push(root.id().into()));
    for_each(world, |root: &DynamicWorldRoot| {
        assets.push(root.id().into());
    });
    for_each(world, |mesh: &Mesh3d| assets.push(mesh.id().into()));
    let materials = world.resource::<Assets<StandardMaterial>>();
    for_each(world, |material: &MeshMaterial3d<StandardMaterial>| {
        assets.push(material.id().into());
        if let Some(material) = materials.get(material) {
            material.visit_dependencies(&mut |texture| assets.push(texture));
        }
    });
    for_each(world, |target: &RenderTarget| {
        assets.extend(target.as_image().map(UntypedAssetId::from));
    });
    for_each(world, |skybox: &Skybox| {
        assets.extend(skybox.image.iter().map(UntypedAssetId::from));
    });
    for_each(world, |light: &EnvironmentMapLight| {
        assets.extend([&light.diffuse_map, &light.specular_map].map(UntypedAssetId::from));
    });
    assets.sort_unstable();
    assets.dedup();
    assets
}

/// Names something that the scene refers to and that cannot be drawn yet, if there is any.
pub(crate) fn first_unready(
    world: &World,
    render_world: &World,
) -> Result<Option<String>, HeadlessError> {
    let server = world.resource::<AssetServer>();
    for asset in assets_in_use(world) {
        if is_loading(server, asset)? {
            return Ok(Some(format!("{} to load", name_of(server, asset))));
        }
        if awaits_upload(world, render_world, asset) {
            return Ok(Some(format!("{} to reach the GPU", name_of(server, asset))));
        }
    }
    if let Some(material) = unprepared_custom_material(render_world) {
        for &image in world.resource::<FailedImages>().iter() {
            is_loading(server, image.into())?;
        }
        let name = name_of(server, material);
        return Ok(Some(format!("the material {name} to reach the GPU")));
    }
    Ok(unspawned_scene(world).map(|root| format!("the scene of entity {root} to spawn")))
}

/// False for a handle with no asset behind it, and for an asset that is kept from the GPU.
fn awaits_upload(world: &World, render_world: &World, asset: UntypedAssetId) -> bool {
    let for_gpu = |usage: RenderAssetUsages| usage.contains(RenderAssetUsages::RENDER_WORLD);
    if let Ok(id) = asset.try_typed::<Mesh>() {
        let mesh = world.resource::<Assets<Mesh>>().get(id);
        let uploaded = render_world.resource::<RenderAssets<RenderMesh>>();
        mesh.is_some_and(|mesh| for_gpu(mesh.asset_usage)) && uploaded.get(id).is_none()
    } else if let Ok(id) = asset.try_typed::<Image>() {
        let image = world.resource::<Assets<Image>>().get(id);
        let uploaded = render_world.resource::<RenderAssets<GpuImage>>();
        image.is_some_and(|image| for_gpu(image.asset_usage)) && uploaded.get(id).is_none()
    } else if let Ok(id) = asset.try_typed::<StandardMaterial>() {
        world.resource::<Assets<StandardMaterial>>().contains(id)
            && !is_prepared(render_world, asset)
    } else {
        false
    }
}

/// Only the render world lists materials whatever their type.
fn unprepared_custom_material(render_world: &World) -> Option<UntypedAssetId> {
    let instances = &render_world.resource::<RenderMaterialInstances>().instances;
    instances
        .values()
        .map(|instance| instance.asset_id)
        .filter(|material| material.type_id() != TypeId::of::<StandardMaterial>())
        .find(|&material| !is_prepared(render_world, material))
}

fn is_prepared(render_world: &World, material: UntypedAssetId) -> bool {
    let prepared = render_world.resource::<ErasedRenderAssets<PreparedMaterial>>();
    prepared.get(material).is_some()
}

fn unspawned_scene(world: &World) -> Option<Entity> {
    let spawner = world.resource::<WorldInstanceSpawner>();
    let is_spawned = |root: Entity| {
        let instance = world.get::<WorldInstance>(root);
        instance.is_some_and(|instance| spawner.instance_is_ready(**instance))
    };
    entities_with::<WorldAssetRoot>(world)
        .into_iter()
        .chain(entities_with::<DynamicWorldRoot>(world))
        .find(|&root| !is_spawned(root))
}

fn entities_with<C: Component>(world: &World) -> Vec<Entity> {
    let query = world.try_query_filtered::<Entity, With<C>>();
    query.map_or_else(Vec::new, |mut query| query.iter(world).collect())
}

fn for_each<C: Component>(world: &World, visit: impl FnMut(&C)) {
    if let Some(mut query) = world.try_query::<&C>() {
        query.iter(world).for_each(visit);
    }
}
