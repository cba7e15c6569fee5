use super::support;
use crate::{
    LeftToBevy,
    assembly::scene::{Material, Scene},
    frame::Frames,
};
use bevy::{
    material::OpaqueRendererMethod,
    pbr::{PreparedMaterial, StandardMaterialKey},
    prelude::*,
    render::{Extract, erased_render_asset::ErasedRenderAssets},
};

pub(super) fn extract_materials(
    mut events: Extract<MessageReader<AssetEvent<StandardMaterial>>>,
    assets: Extract<Res<Assets<StandardMaterial>>>,
    frames: Res<Frames>,
    mut scene: ResMut<Scene>,
) {
    let changed = events.read().filter_map(|event| match *event {
        AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Unused { id } => {
            Some(id)
        }
        // Bevy goes on drawing a removed material for as long as a handle to it lives.
        AssetEvent::Removed { .. } | AssetEvent::LoadedWithDependencies { .. } => None,
    });
    let mut ids: Vec<_> = changed.collect();
    if frames.is_empty() {
        scene.materials.clear();
        return;
    }
    if !scene.is_followed {
        ids = assets.ids().collect();
    }
    for id in ids {
        match assets.get(id) {
            Some(material) => scene.materials.insert(id, describe(material)),
            None => scene.materials.remove(&id),
        };
        scene.revise();
    }
}

fn describe(material: &StandardMaterial) -> Material {
    // We cull for ourselves, so the cull mode need not make another pipeline.
    let culling = StandardMaterialKey::CULL_FRONT | StandardMaterialKey::CULL_BACK;
    Material {
        cull_mode: material.cull_mode,
        double_sided: material.double_sided,
        base_color: material.base_color.into(),
        has_base_color_texture: material.base_color_texture.is_some(),
        uv_scale: material.uv_transform.matrix2,
        features: StandardMaterialKey::from(material).difference(culling),
        refusal: support::material_refusal(material),
        binding: None,
    }
}

/// Follows where Bevy has put each material. That changes when one is edited or its textures arrive.
pub(super) fn read_bindings(
    prepared: Res<ErasedRenderAssets<PreparedMaterial>>,
    mut scene: ResMut<Scene>,
) {
    let mut changed = false;
    for (&id, material) in &mut scene.materials {
        let prepared = prepared.get(id);
        let binding = prepared.map(|prepared| prepared.binding);
        let place =
            |binding: Option<bevy::pbr::MaterialBindingId>| binding.map(|b| (b.group, *b.slot));
        changed |= place(binding) != place(material.binding);
        material.binding = binding;
        if prepared.is_some_and(|prepared| {
            prepared.properties.render_method == OpaqueRendererMethod::Deferred
        }) {
            material
                .refusal
                .get_or_insert(LeftToBevy::MaterialFeature("deferred rendering"));
        }
    }
    if changed {
        scene.revise();
    }
}
