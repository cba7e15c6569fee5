//! What the OBJ, STL and PLY readers give, and its way into a scene.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    platform::collections::HashMap,
    prelude::*,
};

use crate::{
    Uncolored, appearance::Appearance, error::FormatError, loader::Load, side_files::SideFile,
    side_limits::Role, surface::Surface, texture::decode_texture,
};

/// A file's contents.
#[derive(Debug, Default)]
pub(crate) struct Parts {
    pub parts: Vec<Part>,
    pub appearances: Vec<Appearance>,
    /// The point, in the file's coordinates, that positions are measured from.
    pub origin: Vec3,
}

/// What becomes one entity.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Part {
    pub name: Option<String>,
    /// An index into [`Parts::appearances`].
    pub appearance: Option<usize>,
    pub surface: Surface,
}

impl Parts {
    pub(crate) async fn into_scene(
        self,
        load: &mut Load<'_, '_>,
    ) -> Result<WorldAsset, FormatError> {
        if self.parts.is_empty() {
            return Err(FormatError::NothingToDraw);
        }
        let stem = load.context.path().path().file_stem().unwrap_or_default();
        let stem = stem.to_string_lossy().into_owned();
        let plain = Appearance::default();

        let mut world = World::new();
        let mut textures = Textures::default();
        let mut materials = HashMap::new();
        for (number, part) in self.parts.into_iter().enumerate() {
            if !part.surface.is_finite() {
                return Err(FormatError::NotFinite);
            }
            let mesh = part.surface.into_mesh();
            load.limits.check_mesh(&mesh)?;

            let appearance = (part.appearance).map_or(&plain, |index| &self.appearances[index]);
            let texture = match &appearance.texture {
                Some(file) => textures.read(load, file).await,
                None => None,
            };
            let has_colors = mesh.contains_attribute(Mesh::ATTRIBUTE_COLOR);
            let is_colored = has_colors || texture.is_some() || appearance.color.is_some();
            let unlit = !mesh.contains_attribute(Mesh::ATTRIBUTE_NORMAL);
            let label = format!("Material{}", materials.len());
            let material = materials
                .entry((part.appearance, has_colors, unlit))
                .or_insert_with(|| {
                    let material = appearance.material(texture, has_colors);
                    (load.context).add_labeled_asset(label, StandardMaterial { unlit, ..material })
                });

            let mut entity = world.spawn((
                Name::new(part.name.unwrap_or_else(|| stem.clone())),
                Mesh3d(
                    load.context
                        .add_labeled_asset(format!("Mesh{number}"), mesh),
                ),
                MeshMaterial3d(material.clone()),
                Transform::from_translation(self.origin),
                Visibility::default(),
            ));
            if !is_colored {
                entity.insert(Uncolored);
            }
        }
        Ok(WorldAsset::new(world))
    }
}

/// Decodes each texture, or warns of it, once however many materials name it.
#[derive(Default)]
struct Textures(HashMap<SideFile, Option<Handle<Image>>>);

impl Textures {
    async fn read(&mut self, load: &mut Load<'_, '_>, file: &SideFile) -> Option<Handle<Image>> {
        if let Some(known) = self.0.get(file) {
            return known.clone();
        }
        let found = file.read(load, Role::Texture).await;
        let texture = match found.and_then(|(_, bytes)| decode_texture(&bytes, load.limits)) {
            Ok(pixels) => {
                let label = format!("Texture{}", self.0.len());
                Some(load.context.add_labeled_asset(label, repeating(pixels)))
            }
            Err(cause) => {
                load.warn(format!("texture {}: {cause}", file.name));
                None
            }
        };
        self.0.insert(file.clone(), texture.clone());
        texture
    }
}

fn repeating(pixels: image::RgbaImage) -> Image {
    let mut image = Image::from_dynamic(pixels.into(), true, RenderAssetUsages::default());
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
