//! Puts a layout and its texture on an entity, as a mesh and a material.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::{QuadStyle, layout::Layout};
use crate::{
    PrimitiveError,
    retained::{Retained, replace_if_different},
};

/// What may be overwritten for this entity. A clone starts with none.
#[derive(Component, Default)]
#[component(clone_behavior = Ignore)]
pub(super) struct OwnAssets {
    material: Option<Handle<StandardMaterial>>,
    image: Option<Handle<Image>>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Target {
    pub entity: Entity,
    pub style: Ref<'static, QuadStyle>,
    own: &'static mut OwnAssets,
    retained: Retained,
}

#[derive(SystemParam)]
pub(super) struct QuadAssets<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    pub images: ResMut<'w, Assets<Image>>,
}

/// What the quads show.
pub(super) enum Texture {
    /// The app's image.
    Shared(Handle<Image>),
    /// One made for this entity.
    Own(Box<Image>),
}

impl TargetItem<'_, '_> {
    /// On an error, both the last good mesh and its texture stay.
    pub fn show(
        &mut self,
        made: Result<(Layout, Texture), PrimitiveError>,
        assets: &mut QuadAssets,
    ) {
        let mesh = made.and_then(|(layout, texture)| {
            let mesh = layout.mesh(*self.style)?;
            let texture = match texture {
                Texture::Shared(handle) => handle,
                Texture::Own(image) => self.store(*image, &mut assets.images),
            };
            self.update_material(texture, assets);
            Ok(mesh)
        });
        self.retained
            .show(mesh, &mut assets.commands, &mut assets.meshes);
    }

    /// Bevy writes new texels into the texture that a material is bound to only if nothing else
    /// about the image has changed.
    fn store(&mut self, image: Image, images: &mut Assets<Image>) -> Handle<Image> {
        let fits = |old: &Image| old.size() == image.size() && old.sampler == image.sampler;
        match &self.own.image {
            Some(handle) if images.get(handle).is_some_and(fits) => {
                replace_if_different(images, handle, image);
                handle.clone()
            }
            _ => self.own.image.insert(images.add(image)).clone(),
        }
    }

    fn update_material(&mut self, texture: Handle<Image>, assets: &mut QuadAssets) {
        let handle = self.own.material.get_or_insert_with(|| {
            let handle = assets.materials.add(StandardMaterial {
                alpha_mode: AlphaMode::Mask(0.5),
                cull_mode: None,
                double_sided: true,
                perceptual_roughness: 1.0,
                ..default()
            });
            let mut entity = assets.commands.entity(self.entity);
            entity.try_insert(MeshMaterial3d(handle.clone()));
            handle
        });
        let (texture, unlit) = (Some(texture), !self.style.lit);
        if let Some(mut material) = assets.materials.get_mut(handle)
            && (material.base_color_texture != texture || material.unlit != unlit)
        {
            material.base_color_texture = texture;
            material.unlit = unlit;
        }
    }
}
