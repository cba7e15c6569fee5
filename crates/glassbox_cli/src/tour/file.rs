//! A tour as a RON file. A name in it is never changed or removed.

use std::path::{self, Path};

use bevy_glassbox::settings::{
    FileError,
    storage::{self, Kind},
};
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use super::step::TourStep;

/// The newest version that can be read, and the one that is written.
const VERSION: u32 = 1;

const TOURS: Kind = Kind {
    name: "tours",
    max_bytes: 16 << 20,
};

/// What every version has. Other fields are skipped.
#[derive(Deserialize)]
#[serde(rename = "Tour")]
struct Header {
    #[serde(default, deserialize_with = "storage::version::<_, VERSION>")]
    version: Option<u32>,
}

/// Its models' paths are absolute, and relative only in the file.
#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Tour {
    version: u32,
    #[serde(default)]
    pub title: String,
    pub steps: Vec<TourStep>,
}

impl Tour {
    pub fn new(title: &str) -> Self {
        Self {
            version: VERSION,
            title: title.to_owned(),
            steps: Vec::new(),
        }
    }

    pub fn from_ron(ron: &str) -> Result<Self, FileError> {
        let ron = TOURS.tidy(ron)?;
        // The version first: a newer file may have fields that would be refused for the wrong reason.
        if storage::parse::<Header>(&ron, 1)?.version.is_none() {
            let cause = format!("the tour has no version: begin it with `version: {VERSION},`");
            return Err(FileError::at(1, cause));
        }
        storage::parse(&ron, 1)
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        let read = || {
            let mut tour = Self::from_ron(&TOURS.read_text(path)?)?;
            let folder = folder_of(path)?;
            (tour.steps.iter_mut()).for_each(|step| step.scene.resolve_from(&folder));
            Ok(tour)
        };
        read().map_err(|error: FileError| error.in_file(path))
    }

    /// Whole or not at all. A tour that could not be read again is not saved.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let write = || {
            let (mut tour, folder) = (self.clone(), folder_of(path)?);
            tour.version = VERSION;
            for (number, step) in (1..).zip(&mut tour.steps) {
                step.scene.make_relative_to(&folder);
                let readable = to_ron(step).and_then(|ron| storage::parse::<TourStep>(&ron, 1));
                readable
                    .map_err(|why| FileError::new(format!("step {number}: {}", why.message)))?;
            }
            let ron = TOURS.tidy(&format!("// A Glassbox tour.\n{}\n", to_ron(&tour)?))?;
            storage::write_whole(path, ron).map_err(FileError::new)
        };
        write().map_err(|why| FileError::new(format!("not saved: {}", why.message)).in_file(path))
    }
}

fn to_ron(value: &impl Serialize) -> Result<String, FileError> {
    // A line for each stage's settings, and for each part of the scene and of the view.
    let style = PrettyConfig::new().new_line("\n").depth_limit(4);
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    (options.to_string_pretty(value, style)).map_err(FileError::new)
}

fn folder_of(file: &Path) -> Result<path::PathBuf, FileError> {
    let mut folder = path::absolute(file).map_err(FileError::new)?;
    folder.pop();
    Ok(folder)
}
