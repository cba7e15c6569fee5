//! Changes a rig's entities and assets, and paints textures for them.

use super::Rig;
use bevy::{
    camera::RenderTarget,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};

impl Rig {
    /// Puts components on an entity.
    pub fn put(&mut self, entity: Entity, components: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(components);
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
        edit: impl FnOnce(&mut C),
    ) {
        edit(&mut self.world_mut().get_mut(entity).unwrap());
    }

    pub fn edit_material(&mut self, entity: Entity, edit: impl FnOnce(&mut StandardMaterial)) {
        let material = self.world().get::<MeshMaterial3d<StandardMaterial>>(entity);
        self.edit_asset(material.unwrap().id(), edit);
    }

    pub fn edit_mesh(&mut self, entity: Entity, edit: impl FnOnce(&mut Mesh)) {
        self.edit_asset(self.world().get::<Mesh3d>(entity).unwrap().id(), edit);
    }

    pub fn edit_asset<A: Asset>(&mut self, id: AssetId<A>, edit: impl FnOnce(&mut A)) {
        let mut assets = self.world_mut().resource_mut::<Assets<A>>();
        edit(&mut assets.get_mut(id).unwrap());
    }

    /// Resizes the camera's image in place, as a window is. Bevy's camera follows a frame later.
    pub fn resize(&mut self, size: UVec2) {
        let target = self.world().get::<RenderTarget>(self.camera).unwrap();
        let image = target.as_image().unwrap().id();
        self.edit_asset(image, |image| image.resize(size.to_extents()));
        self.size = size;
    }

    /// A repeating, filtered image of 16 x 16 linear texels.
    pub fn paint(&mut self, texel: impl Fn(u8, u8) -> [u8; 4]) -> Handle<Image> {
        let texels = (0..=255).flat_map(|n| texel(n % 16, n / 16));
        let mut image = Image::new(
            UVec2::splat(16).to_extents(),
            TextureDimension::D2,
            texels.collect(),
            TextureFormat::Rgba8Unorm,
            default(),
        );
        let mut sampler = ImageSamplerDescriptor::linear();
        sampler.set_address_mode(ImageAddressMode::Repeat);
        image.sampler = ImageSampler::Descriptor(sampler);
        self.world_mut().add_asset(image)
    }

    /// Opaque colour ramps with no symmetry, under a chequer.
    pub fn ramps(&mut self) -> Handle<Image> {
        self.paint(|x, y| [x * 16, y * 16, (x / 4 + y / 4) % 2 * 255, 255])
    }

    /// White, with alpha that rises and falls in a pattern of diamonds.
    pub fn lace(&mut self) -> Handle<Image> {
        self.paint(|x, y| {
            [
                255,
                255,
                255,
                31 * ((x % 8).abs_diff(4) + (y % 8).abs_diff(4)),
            ]
        })
    }
}
