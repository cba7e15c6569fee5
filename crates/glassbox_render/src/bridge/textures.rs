//! A material's textures. Which ones it can have depends on Bevy's cargo features, so they are
//! found by reflection.

use bevy::{
    mesh::UvChannel,
    pbr::StandardMaterialKey,
    prelude::*,
    reflect::structs::{GetField, Struct},
};

type Texture = Option<Handle<Image>>;

pub(super) fn all(material: &StandardMaterial) -> Vec<AssetId<Image>> {
    (material.iter_fields())
        .filter_map(|(_, field)| field.try_downcast_ref::<Texture>()?.as_ref())
        .map(Handle::id)
        .collect()
}

/// Where a material's textures are read. A depth map is read at whichever set it displaces.
#[derive(PartialEq)]
pub(super) enum UvSets {
    First,
    Second,
    Both,
}

impl UvSets {
    pub fn of(material: &StandardMaterial) -> Self {
        let on_second = (material.iter_fields())
            .filter(|(_, field)| field.try_downcast_ref() == Some(&UvChannel::Uv1))
            .filter_map(|(name, _)| {
                let texture = material.get_field::<Texture>(&name.replace("_channel", "_texture"));
                texture?.as_ref()
            });
        match on_second.count() {
            0 => Self::First,
            count if count + material.depth_map.iter().len() == all(material).len() => Self::Second,
            _ => Self::Both,
        }
    }
}

/// The bits of a key that each say of one texture that it is read at the second UV set.
pub(super) fn second_uv_bits(key: StandardMaterialKey) -> StandardMaterialKey {
    (key.iter_names())
        .filter_map(|(name, bit)| name.ends_with("_UV").then_some(bit))
        .collect()
}
