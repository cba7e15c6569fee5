//! Fetches the libraries, buffers and textures that a model names.
//!
//! They are read here and not loaded as dependencies, because Bevy never draws a material whose
//! texture has failed.

use std::path::{Path, PathBuf};

use bevy::asset::{AssetPath, ReadAssetBytesError, io::AssetReaderError};

use crate::{
    loader::Load,
    side_limits::{Role, length_on_disk},
};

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
    pub(crate) async fn read(
        &self,
        load: &mut Load<'_, '_>,
        role: Role,
    ) -> Result<(PathBuf, Vec<u8>), String> {
        for file in self.candidates() {
            role.check_name(&file)?;
            if let Some(bytes) = read_if_there(load, &file, role).await? {
                return Ok((file, bytes));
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

async fn read_if_there(
    load: &mut Load<'_, '_>,
    file: &Path,
    role: Role,
) -> Result<Option<Vec<u8>>, String> {
    let model = load.context.path();
    // Never parsed from a string, in which a `#` would start a label.
    let path = AssetPath::from_path_buf(file.to_owned()).with_source(model.source().clone_owned());
    let length = match load.folder.holding(model) {
        Some(folder) => match length_on_disk(&folder.join(file), &folder.join(model.path()), role)?
        {
            None => return Ok(None),
            // The kernel's files claim to be empty, and some of them never end.
            Some(0) => return Ok(Some(Vec::new())),
            Some(length) => length,
        },
        // What lies outside another source cannot be looked at first.
        None if path.is_unapproved() && !model.is_unapproved() => return Ok(None),
        None => 0,
    };
    load.spent.add(role, length)?;
    let bytes = match load.context.read_asset_bytes(path).await {
        Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {
            return Ok(None);
        }
        read => read.map_err(|error| error.to_string())?,
    };
    let unforeseen = (bytes.len() as u64).saturating_sub(length);
    load.spent.add(role, unforeseen)?;
    Ok(Some(bytes))
}
