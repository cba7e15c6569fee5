//! What can be written of a view, and how.

mod false_color;
mod file;
mod layer;
mod shot;

pub(crate) use file::{remove_drafts, write_whole};
pub use shot::Shot;

use serde::Serialize;

/// What is written of each pixel. All but `Color` are sampled at its centre.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Show {
    /// `uint8` x 4: sRGB, and straight alpha.
    Color,
    /// `float32`: distance along the view axis in scene units, and 0 where nothing is drawn.
    Depth,
    /// `float32` x 3: a unit vector on the camera's side of the surface, and 0 where nothing is.
    Normal,
    /// `float32` x 2: the mesh's texture coordinates, and 0 where nothing is drawn.
    Uv,
    /// `int32`: the mesh's place among the scene's, and -1 where nothing is drawn.
    Entity,
    /// `int32`: the triangle's place in its mesh as given, and -1 where nothing is drawn.
    Triangle,
    /// `int32`: fragments made, before the depth test.
    Overdraw,
}

impl Show {
    /// Each with its word in the names of files.
    pub const NAMED: [(&str, Self); 7] = [
        ("color", Self::Color),
        ("depth", Self::Depth),
        ("normal", Self::Normal),
        ("uv", Self::Uv),
        ("entity", Self::Entity),
        ("triangle", Self::Triangle),
        ("overdraw", Self::Overdraw),
    ];
}

/// A kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// To look at. Data becomes false colour.
    Png,
    /// The numbers, for NumPy, with row 0 at the top.
    Npy,
}

impl Format {
    /// Each with its extension.
    pub const NAMED: [(&str, Self); 2] = [("png", Self::Png), ("npy", Self::Npy)];
}

/// One file of each view. A [`Show`] converts into its usual one: PNG for colour, `.npy` for data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Output {
    /// What it holds.
    pub show: Show,
    /// How.
    pub format: Format,
}

impl Output {
    /// Such as `depth.npy`.
    pub(crate) fn file_suffix(self) -> String {
        let (show, _) = Show::NAMED[self.show as usize];
        let (extension, _) = Format::NAMED[self.format as usize];
        format!("{show}.{extension}")
    }
}

impl From<Show> for Output {
    fn from(show: Show) -> Self {
        let format = match show {
            Show::Color => Format::Png,
            _ => Format::Npy,
        };
        Self { show, format }
    }
}

/// The axes that normals are written in.
#[derive(Serialize, Debug, Default, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum NormalAxes {
    /// The scene's.
    #[default]
    World,
    /// The camera's, as in Bevy, OpenGL and normal maps: x right, y up, z towards the eye.
    View,
    /// The camera's, as in OpenCV: x right, y down, z forward.
    OpenCv,
}
