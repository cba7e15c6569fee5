//! A model's path, as the user gave it.

use std::{fs::File, path::PathBuf};

use anyhow::{Context, Result, ensure};
use bevy_glassbox::formats::Format;

/// A path whose extension names a format that can be loaded.
#[derive(Clone)]
pub struct ModelFile {
    pub path: PathBuf,
    format: Format,
}

impl ModelFile {
    pub fn new(path: PathBuf) -> Result<Self> {
        let format = Format::of(&path)
            .context("a model's name must end in .gltf, .glb, .obj, .stl or .ply")?;
        Ok(Self { path, format })
    }

    pub fn is_obj(&self) -> bool {
        matches!(self.format, Format::Obj)
    }

    /// Finds a missing or unreadable file before a GPU is started for it.
    pub fn check_readable(&self) -> Result<()> {
        let name = self.path.display();
        ensure!(!self.path.is_dir(), "{name}: it is a folder");
        File::open(&self.path).with_context(|| name.to_string())?;
        Ok(())
    }
}
