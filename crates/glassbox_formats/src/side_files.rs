//! Fetches the libraries, buffers and textures that a model names.
//!
//! They are read here and not loaded as dependencies, because Bevy never draws a material whose
//! texture has failed.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

use bevy::asset::{AssetPath, ReadAssetBytesError, io::AssetReaderError};
use image::{ImageDecoder, ImageFormat, ImageReader};

use crate::{limits::Limits, loader::Load};

/// A file that another one names.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct SideFile {
    folder: PathBuf,
    /// As it is written there.
    pub name: String,
}

impl SideFile {
    pub(crate) fn new(referrer: &Path, name: &str) -> Self {
        Self {
            folder: referrer.parent().unwrap_or(Path::new("")).to_owned(),
            name: name.to_owned(),
        }
    }

    /// Its path and bytes. Failing the name as written it tries the bare file name, since exporters
    /// often write a path on their author's machine; and then the extension in either case, which
    /// Windows does not tell apart.
    pub(crate) async fn read(self, load: &mut Load<'_, '_>) -> Result<(PathBuf, Vec<u8>), String> {
        let name = PathBuf::from(self.name.trim_matches('"').replace('\\', "/"));
        let mut candidates = vec![self.folder.join(&name)];
        candidates.extend(name.file_name().map(|bare| self.folder.join(bare)));
        candidates.dedup();
        if let Some(written) = name.extension() {
            let respelt = [written.to_ascii_lowercase(), written.to_ascii_uppercase()];
            for extension in respelt.iter().filter(|&extension| extension != written) {
                let file = self.folder.join(&name);
                candidates.push(file.with_extension(extension));
            }
        }

        for file in candidates
            .into_iter()
            .filter(|_| name.file_name().is_some())
        {
            // Never parsed from a string, in which a `#` would start a label.
            let path = AssetPath::from_path_buf(file.clone())
                .with_source(load.context.path().source().clone_owned());
            match load.context.read_asset_bytes(path).await {
                Ok(bytes) => return Ok((file, bytes)),
                Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {}
                Err(error) => return Err(error.to_string()),
            }
        }
        Err("no such file".to_owned())
    }
}

/// Reads only the header of a texture, and checks that the GPU can hold what it promises.
pub(crate) fn open_texture(
    bytes: &[u8],
    limits: Limits,
) -> Result<(ImageFormat, impl ImageDecoder), String> {
    let format = (image::guess_format(bytes).ok())
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg))
        .ok_or("it is neither PNG nor JPEG")?;
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder = decoder.map_err(|_| CORRUPT_TEXTURE)?;
    limits.check_texture(decoder.dimensions())?;
    Ok((format, decoder))
}

/// To 8-bit RGBA: Bevy makes a 16-bit grey PNG an integer texture, which cannot be filtered.
pub(crate) fn decode_texture(bytes: &[u8], limits: Limits) -> Result<image::RgbaImage, String> {
    let (_, decoder) = open_texture(bytes, limits)?;
    let pixels = image::DynamicImage::from_decoder(decoder).map_err(|_| CORRUPT_TEXTURE)?;
    Ok(pixels.into_rgba8())
}

const CORRUPT_TEXTURE: &str = "it is cut off or corrupt";
