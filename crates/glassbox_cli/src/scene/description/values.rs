//! The written forms of colours, steps and topologies. Angles are in degrees.

use bevy::prelude::*;
use bevy_glassbox::prelude::{Step, Topology};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// Implements serde's traits for a type that derives them with `remote = "Self"`, so that one that
/// fails its `check` is refused.
macro_rules! checked_while_parsed {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let parsed = Self::deserialize(from)?;
                let refuse = |why| serde::de::Error::custom(format!("{why:#}"));
                parsed.check().map(|()| parsed).map_err(refuse)
            }
        }
    };
}
pub(super) use checked_while_parsed;

pub(super) fn direction<'de, D: Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
    let vector = Vec3::deserialize(from)?;
    let refuse = |_| Error::custom("a direction must be finite, and not zero");
    Dir3::new(vector).map(|_| vector).map_err(refuse)
}

/// An sRGB colour, written as `"rrggbb"` or `"rrggbbaa"`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hex(pub [u8; 4]);

impl From<Color> for Hex {
    fn from(color: Color) -> Self {
        Self(color.to_srgba().to_u8_array())
    }
}

impl From<Hex> for Color {
    fn from(hex: Hex) -> Self {
        Srgba::from_u8_array(hex.0).into()
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        Srgba::from_u8_array(hex.0).to_hex()[1..].to_lowercase()
    }
}

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let refuse = |_| format!("expected a colour such as \"ff8800\", found {text:?}");
        Ok(Self(Srgba::hex(&text).map_err(refuse)?.to_u8_array()))
    }
}

/// A [`Step`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ModelStep {
    Scale(Vec3),
    Rotate {
        axis: Vec3,
        degrees: f32,
    },
    Translate(Vec3),
    Shear {
        #[serde(default)]
        xy: f32,
        #[serde(default)]
        xz: f32,
        #[serde(default)]
        yx: f32,
        #[serde(default)]
        yz: f32,
        #[serde(default)]
        zx: f32,
        #[serde(default)]
        zy: f32,
    },
    Reflect {
        normal: Vec3,
    },
    Matrix {
        rows: [[f32; 4]; 4],
    },
}

impl From<Step> for ModelStep {
    fn from(step: Step) -> Self {
        match step {
            Step::Scale(by) => Self::Scale(by),
            Step::Rotate { axis, angle } => Self::Rotate {
                axis,
                degrees: angle.to_degrees(),
            },
            Step::Translate(by) => Self::Translate(by),
            Step::Shear {
                xy,
                xz,
                yx,
                yz,
                zx,
                zy,
            } => Self::Shear {
                xy,
                xz,
                yx,
                yz,
                zx,
                zy,
            },
            Step::Reflect { normal } => Self::Reflect { normal },
            Step::Matrix(matrix) => Self::Matrix {
                rows: matrix.transpose().to_cols_array_2d(),
            },
        }
    }
}

impl From<ModelStep> for Step {
    fn from(step: ModelStep) -> Self {
        match step {
            ModelStep::Scale(by) => Self::Scale(by),
            ModelStep::Rotate { axis, degrees } => Self::Rotate {
                axis,
                angle: degrees.to_radians(),
            },
            ModelStep::Translate(by) => Self::Translate(by),
            ModelStep::Shear {
                xy,
                xz,
                yx,
                yz,
                zx,
                zy,
            } => Self::Shear {
                xy,
                xz,
                yx,
                yz,
                zx,
                zy,
            },
            ModelStep::Reflect { normal } => Self::Reflect { normal },
            ModelStep::Matrix { rows } => Self::Matrix(Mat4::from_cols_array_2d(&rows).transpose()),
        }
    }
}

/// A [`Topology`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Joining(#[serde(with = "TopologyLayout")] pub Topology);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Topology")]
enum TopologyLayout {
    Points,
    Lines,
    LineStrip,
    LineLoop,
    Triangles,
    TriangleStrip,
    TriangleFan,
    Polygon,
}
