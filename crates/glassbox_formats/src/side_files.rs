//! Fetches the libraries, buffers and textures that a model names.
//!
//! They are read here and not loaded as dependencies, because Bevy never draws a material whose
//! texture has failed.

use std::path::{Path, PathBuf};

use bevy::asset::{AssetPath, ReadAssetBytesError, io::AssetReaderError};

use crate::loader::Load;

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

    /// Its path and bytes.
    pub(crate) async fn read(&self, load: &mut Load<'_, '_>) -> Result<(PathBuf, Vec<u8>), String> {
        for file in self.candidates() {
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

    /// The name as written; then the bare file name, since exporters often write a path on their
    /// author's machine; and then the extension in either case, which Windows does not tell apart.
    fn candidates(&self) -> Vec<PathBuf> {
        let name = PathBuf::from(self.name.trim_matches('"').replace('\\', "/"));
        let Some(bare) = name.file_name() else {
            return Vec::new();
        };
        let as_written = self.folder.join(&name);
        let mut candidates = vec![as_written.clone(), self.folder.join(bare)];
        candidates.dedup();
        if let Some(written) = name.extension() {
            let respelt = [written.to_ascii_lowercase(), written.to_ascii_uppercase()];
            let others = respelt.iter().filter(|&extension| extension != written);
            candidates.extend(others.map(|extension| as_written.with_extension(extension)));
        }
        candidates
    }
}
