//! A scene as plain data, for a tour's file.
//!
//! Its types are its own, so that the format stays as it is when another type changes. A name
//! here is never changed or removed. Values are checked as they are parsed, which gives their line.

mod camera;
mod object;
#[cfg(test)]
mod tests;
mod values;

pub use camera::{CameraPlace, LensShape};
pub use object::{Kind, Object};
pub use values::{Hex, Joining};

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

use bevy::prelude::*;
use glassbox_scenes::Example;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// Stands in the place of an example for the built-in still life.
pub const SHOWCASE: &str = "showcase";

/// An example or an empty scene, and what is added to it and changed in it.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scene", default, deny_unknown_fields)]
pub struct SceneDescription {
    /// An [`Example`]'s name, or [`SHOWCASE`].
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "example")]
    pub example: Option<String>,
    /// False shows the stages instead of the example's own page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<bool>,
    /// What is chosen on that page.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub choices: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Hex>,
    /// An example brings its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lighting: Option<Lights>,
    /// The point of a scene in map coordinates that the camera's place is measured from.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "origin")]
    pub origin: Option<Vec3>,
    /// With none, the example's own, or one that sees the whole scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<CameraPlace>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Object>,
}

/// The lights that a scene has beside those among its objects.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Lights {
    /// Three that follow the camera.
    Studio,
    /// A sun with shadows, and a sky.
    Daylight,
    /// One white light, from this direction. The models' own are left out.
    Single(#[serde(deserialize_with = "values::direction")] Vec3),
    /// Only a faint glow from all round.
    Dark,
}

impl SceneDescription {
    pub fn of_example(name: &str) -> Self {
        Self {
            example: Some(name.into()),
            ..default()
        }
    }

    pub fn example(&self) -> Option<&'static Example> {
        Example::named(self.example.as_ref()?)
    }

    pub fn is_showcase(&self) -> bool {
        self.example.as_deref() == Some(SHOWCASE)
    }

    pub fn lights(&self) -> Lights {
        self.lighting.unwrap_or(match self.is_showcase() {
            true => Lights::Daylight,
            false => Lights::Studio,
        })
    }

    pub fn map_paths(&mut self, mut map: impl FnMut(&Path) -> PathBuf) {
        for object in &mut self.objects {
            if let Some(Kind::Model(path)) = &mut object.add {
                *path = map(path);
            }
        }
    }

    /// For a file in `folder`. A model on another drive keeps its whole path.
    pub fn make_relative_to(&mut self, folder: &Path) {
        let folder = real(&Path::new(".").join(folder));
        self.map_paths(|path| relative(&real(path), &folder));
    }

    /// Undoes [`make_relative_to`](Self::make_relative_to).
    pub fn resolve_from(&mut self, folder: &Path) {
        self.map_paths(|path| real(&folder.join(path)));
    }
}

/// Absolute, and with no links or `..` among its folders if they exist.
pub fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    // A model that is a link keeps its own name, whose extension says what it is.
    let real = match path.is_dir() {
        true => path.canonicalize().ok(),
        false => (path.parent().zip(path.file_name()))
            .and_then(|(folder, name)| Some(folder.canonicalize().ok()?.join(name))),
    };
    real.unwrap_or(path)
}

/// With `/` between its parts, which every system reads.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let pairs = path.components().zip(folder.components());
    let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
    if shared == 0 {
        return path.into();
    }
    let up = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let parts = up.chain(path.components().skip(shared));
    let parts: Vec<_> = parts.map(Component::as_os_str).collect();
    parts.join("/".as_ref()).into()
}

fn example<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    match Option::<String>::deserialize(from)? {
        Some(name) if name != SHOWCASE && Example::named(&name).is_none() => {
            let names = Vec::from_iter(Example::ALL.iter().map(|it| it.name)).join(", ");
            let cause = format!("there is no example {name:?}: expected {SHOWCASE}, {names}");
            Err(Error::custom(cause))
        }
        known => Ok(known),
    }
}

fn origin<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec3>, D::Error> {
    match Option::<Vec3>::deserialize(from)? {
        Some(origin) if !origin.is_finite() => Err(Error::custom("the origin must be finite")),
        finite => Ok(finite),
    }
}
