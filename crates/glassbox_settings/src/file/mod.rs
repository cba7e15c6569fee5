//! Settings as a RON file.
//!
//! The format is spelled out in `layout`, `programs` and `values`, so that it stays as it is when
//! a Rust type changes. A name there is never changed or removed.

mod layout;
mod programs;
mod values;

use std::path::Path;

use bevy::prelude::*;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    FileError, Settings,
    storage::{self, Kind, parse},
};
use layout::{Header, Layout};
use programs::Literals;

/// The newest version that can be read, and the one that is written.
const VERSION: u32 = 1;

const SETTINGS: Kind = Kind {
    name: "settings",
    // Far above any real file, and small enough to parse at once.
    max_bytes: 256 * 1024,
};

impl Settings {
    /// Reads the text of a settings file. A program that is an asset is refused: that needs
    /// [`Self::from_ron_with`].
    pub fn from_ron(ron: &str) -> Result<Self, FileError> {
        read(ron, &no_assets)
    }

    /// Reads the text of a settings file, and starts loading any program that is an asset.
    ///
    /// Such a program's mistakes show later, as the camera's `ProgramErrors`.
    pub fn from_ron_with(ron: &str, assets: &AssetServer) -> Result<Self, FileError> {
        read(ron, &|path| Ok(assets.load(path)))
    }

    /// Reads a file, as [`Self::from_ron`] reads text.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        load(path.as_ref(), Self::from_ron)
    }

    /// Reads a file, as [`Self::from_ron_with`] reads text.
    pub fn load_with(path: impl AsRef<Path>, assets: &AssetServer) -> Result<Self, FileError> {
        load(path.as_ref(), |ron| Self::from_ron_with(ron, assets))
    }

    /// The text of a settings file, with every field written out.
    ///
    /// Values are written as they are, even those that reading refuses. A program that is an asset
    /// is written as its path, which is empty if it has none.
    pub fn to_ron(&self) -> String {
        let literals = Literals::of(&self.programs);
        let style = PrettyConfig::new().new_line("\n");
        let ron = ron::ser::to_string_pretty(&Layout::new(self, &literals, Some(VERSION)), style)
            .expect("every setting has a RON form");
        format!("// Glassbox stage settings. A field that is left out has its default.\n{ron}\n")
    }

    /// Writes a file, whole or not at all.
    ///
    /// Settings that could not be read again, such as a program with a mistake, are not saved.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let (path, ron) = (path.as_ref(), self.to_ron());
        let not_saved = |cause| FileError::new(format!("not saved: {cause}")).in_file(path);
        read(&ron, &|_| Ok(default())).map_err(|error| not_saved(error.message))?;
        storage::write_whole(path, &ron).map_err(|error| not_saved(error.to_string()))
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
    from_ron: impl Fn(&str) -> Result<Settings, FileError>,
) -> Result<Settings, FileError> {
    (SETTINGS.read_text(path).and_then(|ron| from_ron(&ron))).map_err(|error| error.in_file(path))
}

fn read(ron: &str, load_shader: LoadShader) -> Result<Settings, FileError> {
    let ron = SETTINGS.tidy(ron)?;
    // The version first: a newer file may have fields that would be refused for the wrong reason.
    if parse::<Header>(&ron, 1)?.version.is_none() {
        let cause = format!("the settings have no version: begin them with `version: {VERSION},`");
        return Err(FileError::at(1, cause));
    }
    parse::<Layout>(&ron, 1)?.into_settings(Some(&ron), load_shader)
}

/// As a part of another RON file, which has the version.
impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Layout::new(self, &Literals::of(&self.programs), None).serialize(to)
    }
}

/// As a part of another RON file. A program must be text.
impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let settings = Layout::deserialize(from)?.into_settings(None, &no_assets);
        settings.map_err(|error| Error::custom(error.message))
    }
}
