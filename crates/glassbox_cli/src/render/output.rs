//! Writes a file whole or not at all.

use std::{
    fmt,
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use super::layer::Layer;

/// A path whose extension names a format that can be written.
#[derive(Clone)]
pub struct OutputFile {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    Png,
    Npy,
}

impl OutputFile {
    pub fn new(path: PathBuf) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("png") => Format::Png,
            Some("npy") => Format::Npy,
            _ => bail!("the name must end in .png or .npy"),
        };
        Ok(Self { path, format })
    }

    /// Finds a mistyped folder before a frame is drawn for it.
    pub fn check_folder(&self) -> Result<()> {
        let folder = self.folder();
        ensure!(
            folder.is_dir(),
            "cannot write {self}: there is no folder {}",
            folder.display()
        );
        Ok(())
    }

    pub fn write(&self, layer: &Layer) -> Result<()> {
        self.write_and_rename(layer)
            .with_context(|| format!("cannot write {self}"))
    }

    fn write_and_rename(&self, layer: &Layer) -> Result<()> {
        // `create_new` gives ordinary permissions, where a temporary file's would be private.
        let draft = (tempfile::Builder::new().prefix(".glassbox-"))
            .make_in(self.folder(), |path| File::create_new(path))?;
        let mut file = BufWriter::new(draft.as_file());
        match self.format {
            Format::Png => layer.write_png(&mut file)?,
            Format::Npy => layer.write_npy(&mut file)?,
        }
        file.flush()?;
        drop(file);
        draft.as_file().sync_all()?;
        draft.persist(&self.path).map_err(|failure| failure.error)?;
        Ok(())
    }

    fn folder(&self) -> &Path {
        (self
            .path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty()))
        .unwrap_or(Path::new("."))
    }
}

impl fmt::Display for OutputFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.path.display().fmt(formatter)
    }
}
