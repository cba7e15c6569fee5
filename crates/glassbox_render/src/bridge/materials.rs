use super::{
    support,
    textures::{self, UvSets},
};
use crate::{
    assembly::{
        records::DrawFlags,
        scene::{Material, PreparedMaterial, Scene},
    },
    frame::Frames,
};
use bevy::{
    material::OpaqueRendererMethod,
    pbr::{RenderMaterialInstances, StandardMaterialKey},
    prelude::*,
    render::{
        Extract, erased_render_asset::ErasedRenderAssets, render_asset::RenderAssets,
        texture::GpuImage,
    },
};
use std::any::TypeId;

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
        // Bevy's bind group holds the rest, so most edits change nothing here.
        let old = scene.materials.remove(&id);
        let prepared = old.as_ref().and_then(|old| old.prepared);
        let new = assets.get(id).map(|material| Material {
            prepared,
            ..describe(material)
        });
        if new != old {
            scene.revise();
        }
        scene.materials.extend(new.map(|new| (id, new)));
    }
}

fn describe(material: &StandardMaterial) -> Material {
    // We cull, bias depth and choose the UV set for ourselves, so these need not make another pipeline.
    let key = StandardMaterialKey::from(material);
    let ours = StandardMaterialKey::CULL_FRONT
        | StandardMaterialKey::CULL_BACK
        | StandardMaterialKey::DEPTH_BIAS
        | textures::second_uv_bits(key);
    let depth_bias = material.depth_bias as i32;
    let textures = textures::all(material);
    let has_parallax = material.depth_map.is_some();
    Material {
        reads_uvs: !textures.is_empty() || key.contains(StandardMaterialKey::ANISOTROPY),
        displaced_textures: if has_parallax { textures } else { Vec::new() },
        cull_mode: material.cull_mode,
        flags: DrawFlags::DOUBLE_SIDED.when(material.double_sided)
            | DrawFlags::UNLIT.when(material.unlit)
            | DrawFlags::MASKED.when(matches!(material.alpha_mode, AlphaMode::Mask(_)))
            | DrawFlags::PARALLAX.when(has_parallax)
            | DrawFlags::BIASED.when(depth_bias != 0)
            | DrawFlags::USES_SECOND_UVS.when(UvSets::of(material) == UvSets::Second),
        base_color: material.base_color.into(),
        base_color_texture: material.base_color_texture.as_ref().map(Handle::id),
        uv_transform: material.uv_transform,
        depth_bias,
        features: key.difference(ours),
        refusal: support::material_refusal(material),
        prepared: None,
    }
}

/// Follows where Bevy has put each material. That changes when one is edited or its textures arrive.
pub(super) fn read_bindings(
    materials: Res<ErasedRenderAssets<bevy::pbr::PreparedMaterial>>,
    images: Res<RenderAssets<GpuImage>>,
    mut scene: ResMut<Scene>,
) {
    let mut changed = false;
    for (&id, material) in &mut scene.materials {
        let texture = material.base_color_texture.and_then(|id| images.get(id));
        let prepared = materials.get(id).map(|prepared| PreparedMaterial {
            group: prepared.binding.group,
            slot: *prepared.binding.slot,
            texture_size: texture.map_or(UVec2::ZERO, GpuImage::size_2d),
            has_displaced_mips: (material.displaced_textures.iter())
                .filter_map(|&id| images.get(id))
                .any(|image| image.texture.mip_level_count() > 1),
            is_deferred: prepared.properties.render_method == OpaqueRendererMethod::Deferred,
        });
        changed |= std::mem::replace(&mut material.prepared, prepared) != prepared;
    }
    if changed {
        scene.revise();
    }
}

/// An entity may be given a custom material and keep its standard one, as a glTF's meshes often are.
/// Bevy then draws the later of the two.
pub(super) fn yield_to_custom_materials(
    chosen: Res<RenderMaterialInstances>,
    mut scene: ResMut<Scene>,
) {
    if !scene.is_followed {
        return;
    }
    for (entity, material) in &chosen.instances {
        if material.asset_id.type_id() != TypeId::of::<StandardMaterial>()
            && let Some(instance) = scene.instances.get_mut(&entity.id())
            && instance.appearance.material.take().is_some()
        {
            scene.revise();
        }
    }
}
