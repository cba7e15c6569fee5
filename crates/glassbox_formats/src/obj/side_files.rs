//! Fetches the libraries and textures that a model names. One that cannot be read is a warning.
//!
//! They are read here and not loaded as dependencies, because Bevy never draws a material whose
//! texture has failed.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{AssetPath, LoadContext, ReadAssetBytesError, RenderAssetUsages, io::AssetReaderError},
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    platform::collections::HashMap,
    prelude::*,
};

use super::{material::parse_library, source::Source};

/// Every material that the model's libraries define, each with the path of its library.
pub(super) async fn read_libraries(
    context: &mut LoadContext<'_>,
    source: &Source,
) -> Vec<(PathBuf, tobj::Material)> {
    let mut materials = Vec::new();
    let mut all_read = true;
    for name in source
        .libraries
        .iter()
        .flat_map(|names| library_names(names))
    {
        match read_library(context, name).await {
            Ok((file, entries)) => {
                materials.extend(entries.into_iter().map(|entry| (file.clone(), entry)))
            }
            Err(cause) => {
                warn!("{}: material library {name}: {cause}", context.path());
                all_read = false;
            }
        }
    }
    if all_read {
        for name in &source.used_materials {
            if !materials.iter().any(|(_, entry)| entry.name == *name) {
                warn!("{}: material {name} is not defined", context.path());
            }
        }
    }
    materials
}

/// The format parts several libraries with spaces, but exporters also write one name that has some.
fn library_names(arguments: &str) -> Vec<&str> {
    let words: Vec<_> = arguments.split_whitespace().collect();
    let is_list = words
        .iter()
        .all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
    if is_list { words } else { vec![arguments] }
}

async fn read_library(
    context: &mut LoadContext<'_>,
    name: &str,
) -> Result<(PathBuf, Vec<tobj::Material>), String> {
    let model = context.path().path().to_owned();
    let (file, bytes) = read_beside(context, &model, name).await?;
    let entries = parse_library(&bytes).map_err(|error| error.to_string())?;
    Ok((file, entries))
}

/// Decodes each texture, or warns of it, once however many materials name it.
#[derive(Default)]
pub(super) struct Textures(HashMap<(PathBuf, String), Option<Handle<Image>>>);

impl Textures {
    pub(super) async fn read(
        &mut self,
        context: &mut LoadContext<'_>,
        library: &Path,
        name: &str,
    ) -> Option<Handle<Image>> {
        let key = (library.to_owned(), name.to_owned());
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let file = read_beside(context, library, name).await;
        let texture = match file.and_then(|(_, bytes)| decode(&bytes)) {
            Ok(image) => Some(context.add_labeled_asset(format!("Texture{}", self.0.len()), image)),
            Err(cause) => {
                warn!("{}: texture {name}: {cause}", context.path());
                None
            }
        };
        self.0.insert(key, texture.clone());
        texture
    }
}

/// Always to 8-bit RGBA: Bevy makes a 16-bit grey PNG an integer texture, which cannot be filtered.
fn decode(bytes: &[u8]) -> Result<Image, String> {
    let pixels = image::load_from_memory(bytes).map_err(|error| error.to_string())?;
    let mut image = Image::from_dynamic(
        pixels.into_rgba8().into(),
        true,
        RenderAssetUsages::default(),
    );
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    Ok(image)
}

/// Reads `name` relative to the folder of `referrer`. Failing that it tries the bare file name
/// there, since exporters often write a path on their author's machine.
async fn read_beside(
    context: &mut LoadContext<'_>,
    referrer: &Path,
    name: &str,
) -> Result<(PathBuf, Vec<u8>), String> {
    let name = PathBuf::from(name.trim_matches('"').replace('\\', "/"));
    let folder = referrer.parent().unwrap_or(Path::new(""));
    let mut candidates = vec![folder.join(&name)];
    candidates.extend(name.file_name().map(|bare| folder.join(bare)));
    candidates.dedup();

    for file in candidates {
        // Never parsed from a string, in which a `#` would start a label.
        let path = AssetPath::from_path_buf(file.clone())
            .with_source(context.path().source().clone_owned());
        match context.read_asset_bytes(path).await {
            Ok(bytes) => return Ok((file, bytes)),
            Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {}
            Err(error) => return Err(error.to_string()),
        }
    }
    Err("no such file".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_part_libraries_only_between_whole_names() {
        assert_eq!(library_names("a.mtl  b.MTL"), ["a.mtl", "b.MTL"]);
        assert_eq!(library_names("old chair.mtl"), ["old chair.mtl"]);
    }
}
