//! Which files a model may have read, and how much of them. It may name any path at all.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::{asset::AssetPath, prelude::*};

/// What a model wants a file for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Library,
    Texture,
    Buffer,
}

impl Role {
    /// In all, for one model, which may name a file many times.
    fn most_bytes(self) -> u64 {
        match self {
            Self::Library => 64 << 20,
            Self::Texture => 2 << 30,
            Self::Buffer => 4 << 30,
        }
    }

    fn limit_in_words(self) -> &'static str {
        match self {
            Self::Library => "64 MiB of material libraries",
            Self::Texture => "2 GiB of textures",
            Self::Buffer => "4 GiB of buffers",
        }
    }

    /// A library or a texture is known by what it holds. Any bytes will do for a buffer, and would
    /// come out as vertices, so only its name tells it from a private file.
    pub(crate) fn check_name(self, file: &Path) -> Result<(), String> {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        match (self, extension.to_str()) {
            (Self::Library | Self::Texture, _) | (_, Some("bin" | "glbin" | "glbuf")) => Ok(()),
            (Self::Buffer, _) => Err("a buffer's name must end in .bin, .glbin or .glbuf".into()),
        }
    }
}

/// The bytes that one model has had read, by role.
#[derive(Default)]
pub(crate) struct Spent([u64; 3]);

impl Spent {
    pub(crate) fn add(&mut self, role: Role, bytes: u64) -> Result<(), String> {
        let spent = &mut self.0[role as usize];
        if bytes > role.most_bytes() - *spent {
            let limit = role.limit_in_words();
            return Err(format!(
                "it has {bytes} bytes, and a model may have {limit} in all"
            ));
        }
        *spent += bytes;
        Ok(())
    }
}

/// The folder of the default asset source. Bevy's readers cannot say what a file is without opening
/// it, and opening a FIFO waits for ever.
#[derive(Clone)]
pub(crate) struct AssetFolder(Option<PathBuf>);

impl AssetFolder {
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn of(app: &App) -> Self {
        let base = bevy::asset::io::file::FileAssetReader::get_base_path();
        let plugins = app.get_added_plugins::<AssetPlugin>();
        Self(plugins.first().map(|plugin| base.join(&plugin.file_path)))
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn of(_: &App) -> Self {
        Self(None)
    }

    /// `None` if `model` came from elsewhere, such as memory or an archive.
    pub(crate) fn holding(&self, model: &AssetPath) -> Option<&Path> {
        let is_default = model.source().as_str().is_none();
        let folder = self.0.as_deref().filter(|_| is_default)?;
        folder.join(model.path()).is_file().then_some(folder)
    }
}

/// The length of a regular file that `model` may use in this `role`. `None` if there is no such file.
pub(crate) fn length_on_disk(file: &Path, model: &Path, role: Role) -> Result<Option<u64>, String> {
    let metadata = match fs::metadata(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        found => found.map_err(|error| error.to_string())?,
    };
    if !metadata.is_file() {
        return Err("it is not a regular file".into());
    }
    if file.is_symlink() {
        let target = file.canonicalize().map_err(|error| error.to_string())?;
        // A download cache links all of a model's files into one folder, under bare hashes.
        let is_cached = model.is_symlink()
            && (model.canonicalize()).is_ok_and(|model| model.parent() == target.parent());
        if !is_cached {
            (role.check_name(&target)).map_err(|rule| format!("it is a link, and {rule}"))?;
        }
    }
    Ok(Some(metadata.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_on_the_sum_of_one_role() {
        let mut spent = Spent::default();
        assert!(spent.add(Role::Library, 63 << 20).is_ok());
        assert!(spent.add(Role::Library, 2 << 20).is_err());
        assert!(spent.add(Role::Library, 1 << 20).is_ok());
        assert!(spent.add(Role::Texture, 2 << 30).is_ok());
        assert!(spent.add(Role::Buffer, u64::MAX).is_err());
    }
}
