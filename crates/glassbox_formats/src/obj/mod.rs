//! Wavefront OBJ, with its MTL material libraries.

mod error;
mod geometry;
mod material;
mod side_files;
mod source;
mod statements;
#[cfg(test)]
mod tests;
mod texture_map;

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    platform::collections::HashMap,
    prelude::*,
};

use crate::Uncolored;
use error::ObjError;
use material::Appearance;
use source::Source;

#[derive(TypePath)]
pub(crate) struct ObjLoader;

impl AssetLoader for ObjLoader {
    type Asset = WorldAsset;
    type Settings = ();
    type Error = ObjError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<WorldAsset, ObjError> {
        // Bevy hands a scene of unknown extension to whichever scene loader came last.
        let extension = context.path().path().extension().unwrap_or_default();
        if !extension.eq_ignore_ascii_case("obj") {
            return Err(ObjError::NotObj);
        }

        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let source = Source::new(&bytes)?;
        drop(bytes);
        if source.has_lines_or_points {
            warn!("{}: its lines and points are left out", context.path());
        }

        let library = side_files::read_libraries(context, &source).await;
        let names: Vec<_> = library
            .iter()
            .map(|(_, entry)| entry.name.as_str())
            .collect();
        let parts = geometry::parse(&source, &names)?;
        drop(source);

        let mut world = World::new();
        let mut textures = side_files::Textures::default();
        let mut materials = HashMap::new();
        for (number, part) in parts.into_iter().enumerate() {
            let has_vertex_colors = !part.surface.colors.is_empty();
            let key = (part.material, has_vertex_colors);
            if !materials.contains_key(&key) {
                let mut appearance = Appearance::default();
                if let Some((file, entry)) = part.material.map(|index| &library[index]) {
                    appearance = Appearance::new(entry);
                    if let Some(map) = &appearance.map {
                        appearance.texture = textures.read(context, file, &map.file).await;
                    }
                }
                let is_colored = has_vertex_colors || appearance.is_colored();
                let label = format!("Material{}", materials.len());
                let handle = context.add_labeled_asset(label, appearance.into_material(is_colored));
                materials.insert(key, (handle, is_colored));
            }
            let (material, is_colored) = materials[&key].clone();

            let mesh = context.add_labeled_asset(format!("Mesh{number}"), part.surface.into_mesh());
            let name = part.name.unwrap_or_else(|| {
                let stem = context.path().path().file_stem().unwrap_or_default();
                stem.to_string_lossy().into_owned()
            });
            let mut entity = world.spawn((
                Name::new(name),
                Mesh3d(mesh),
                MeshMaterial3d(material),
                Visibility::default(),
            ));
            if !is_colored {
                entity.insert(Uncolored);
            }
        }
        Ok(WorldAsset::new(world))
    }

    fn extensions(&self) -> &[&str] {
        &["obj", "OBJ", "Obj"]
    }
}
