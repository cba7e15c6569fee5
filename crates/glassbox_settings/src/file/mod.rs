//! Settings as a RON file.
//!
//! The format is spelled out in `layout`, `programs` and `values`, so that it stays as it is when
//! a Rust type changes. A name there is never changed or removed.

mod disk;
mod layout;
mod programs;
mod values;

use std::path::Path;

use bevy::prelude::*;
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::Deserialize;

use crate::{Settings, SettingsError};
use layout::{Header, Layout};
use programs::Literals;

/// The newest version that can be read, and the one that is written.
const VERSION: u32 = 1;

/// Far above any real file, and small enough to parse at once.
const MAX_BYTES: usize = 256 * 1024;

impl Settings {
    /// Reads the text of a settings file. A program that is an asset is refused: that needs
    /// [`Self::from_ron_with`].
    pub fn from_ron(ron: &str) -> Result<Self, SettingsError> {
        read(ron, &no_assets)
    }

    /// Reads the text of a settings file, and starts loading any program that is an asset.
    ///
    /// Such a program's mistakes show later, as the camera's `ProgramErrors`.
    pub fn from_ron_with(ron: &str, assets: &AssetServer) -> Result<Self, SettingsError> {
        read(ron, &|path| Ok(assets.load(path)))
    }

    /// Reads a file, as [`Self::from_ron`] reads text.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SettingsError> {
        load(path.as_ref(), Self::from_ron)
    }

    /// Reads a file, as [`Self::from_ron_with`] reads text.
    pub fn load_with(path: impl AsRef<Path>, assets: &AssetServer) -> Result<Self, SettingsError> {
        load(path.as_ref(), |ron| Self::from_ron_with(ron, assets))
    }

    /// The text of a settings file, with every field written out.
    ///
    /// Values are written as they are, even those that reading refuses. A program that is an asset
    /// is written as its path, which is empty if it has none.
    pub fn to_ron(&self) -> String {
        let literals = Literals::of(&self.programs);
        let style = PrettyConfig::new().new_line("\n");
        let ron = ron::ser::to_string_pretty(&Layout::new(self, &literals), style)
            .expect("every setting has a RON form");
        format!("// Glassbox stage settings. A field that is left out has its default.\n{ron}\n")
    }

    /// Writes a file, whole or not at all.
    ///
    /// Settings that could not be read again, such as a program with a mistake, are not saved.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SettingsError> {
        let (path, ron) = (path.as_ref(), self.to_ron());
        let not_saved = |cause| SettingsError::new(format!("not saved: {cause}")).in_file(path);
        read(&ron, &|_| Ok(default())).map_err(|error| not_saved(error.message))?;
        disk::write_whole(path, &ron).map_err(|error| not_saved(error.to_string()))
    }
}

/// Turns the path of a program that is an asset into its handle, or says why it cannot.
type LoadShader<'a> = &'a dyn Fn(String) -> Result<Handle<Shader>, String>;

fn no_assets(path: String) -> Result<Handle<Shader>, String> {
    Err(format!(
        "the program {path:?} is an asset, and there is no asset server to load it"
    ))
}

fn load(
    path: &Path,
    from_ron: impl Fn(&str) -> Result<Settings, SettingsError>,
) -> Result<Settings, SettingsError> {
    (disk::read_text(path).and_then(|ron| from_ron(&ron))).map_err(|error| error.in_file(path))
}

fn read(ron: &str, load_shader: LoadShader) -> Result<Settings, SettingsError> {
    check_size(ron.len())?;
    let ron = ron.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if ron.trim().is_empty() {
        return Err(SettingsError::new("it is empty"));
    }
    // The version first: a newer file may have fields that would be refused for the wrong reason.
    if parse::<Header>(&ron, 1)?.version.is_none() {
        let cause = format!("the settings have no version: begin them with `version: {VERSION},`");
        return Err(SettingsError::at(1, cause));
    }
    parse::<Layout>(&ron, 1)?.into_settings(&ron, load_shader)
}

/// Parses `ron`, which begins on `first_line` of its file.
fn parse<'a, T: Deserialize<'a>>(ron: &'a str, first_line: usize) -> Result<T, SettingsError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    (options.from_str(ron))
        .map_err(|error| SettingsError::at(first_line + error.span.end.line - 1, error.code))
}

fn check_size(bytes: usize) -> Result<(), SettingsError> {
    if bytes > MAX_BYTES {
        let cause = format!("settings can be at most {} KiB", MAX_BYTES / 1024);
        return Err(SettingsError::new(cause));
    }
    Ok(())
}

/// The line, from 1, of what comes after `text`.
fn line_after(text: &[u8]) -> usize {
    text.split(|&byte| byte == b'\n').count()
}
