//! A camera's stage settings as one value, which can be a preset, a RON file or Rust source.
//!
//! ```
//! use glassbox_settings::Settings;
//!
//! let settings = Settings::from_ron("(version: 1, shading: Gouraud, raster: (rows: 240))")?;
//! assert_eq!(settings.raster.rows, Some(240));
//! // `commands.entity(camera).insert(settings)` applies it.
//! # Ok::<(), glassbox_settings::FileError>(())
//! ```
//!
//! # The file
//!
//! A file is UTF-8 RON of at most 256 KiB. It needs `version: 1`; any other field can be left out,
//! and then has its default. An unknown field, a value out of range or a program that does not
//! compile refuses the whole file. This one uses every field:
//!
//! ```ron
#![doc = include_str!("../tests/data/version-1.ron")]
//! ```

mod error;
mod file;
mod literal;
pub mod palettes;
mod preset;
mod rust;
#[doc(hidden)]
pub mod storage;

use bevy::prelude::*;
use glassbox_render::{
    Assembly, Clip, Cull, Depth, Interpolate, Lighting, Present, Programs, Raster, Shading,
};

pub use error::FileError;
pub use preset::Preset;

/// The settings of every stage. Insert it on a camera to apply them all.
#[derive(Bundle, Debug, Default, Clone, PartialEq)]
pub struct Settings {
    /// How vertices are joined into triangles.
    pub assembly: Assembly,
    /// The vertex and fragment programs.
    pub programs: Programs,
    /// Where triangles are cut.
    pub clip: Clip,
    /// Which triangles are dropped.
    pub cull: Cull,
    /// Which samples a triangle covers.
    pub raster: Raster,
    /// How the corners' values are mixed.
    pub interpolate: Interpolate,
    /// Which fragment wins.
    pub depth: Depth,
    /// The lighting model.
    pub shading: Shading,
    /// The lighting model's numbers.
    pub lighting: Lighting,
    /// How the picture is stored.
    pub present: Present,
    /// The samples in a pixel.
    pub msaa: Msaa,
}

impl Settings {
    /// The settings that `camera` has now, with the default for any component that it lacks.
    pub fn of(camera: EntityRef) -> Self {
        fn or_default<C: Component + Clone + Default>(camera: EntityRef) -> C {
            camera.get().cloned().unwrap_or_default()
        }
        Self {
            assembly: or_default(camera),
            programs: or_default(camera),
            clip: or_default(camera),
            cull: or_default(camera),
            raster: or_default(camera),
            interpolate: or_default(camera),
            depth: or_default(camera),
            shading: or_default(camera),
            lighting: or_default(camera),
            present: or_default(camera),
            msaa: or_default(camera),
        }
    }
}
