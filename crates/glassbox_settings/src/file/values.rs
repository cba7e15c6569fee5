//! The range of each number, and the written form of each Bevy type.

use bevy::{color::ColorToPacked, prelude::*};
use glassbox_render::{DepthFormat, FrozenCamera, Present, Raster};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::storage::{Finite, checked, within};

pub fn subpixel_bits<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    within(from, 0..=Raster::MAX_SUBPIXEL_BITS)
}

pub fn depth_bits<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    within(from, 1..=DepthFormat::MAX_BITS)
}

pub fn share<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    within(from, 0.0..=1.0)
}

pub fn not_negative<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    let is_valid = |number: &f32| (0.0..f32::INFINITY).contains(number);
    checked(from, is_valid, "a finite number of 0 or more")
}

pub fn at_least_one<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
    match Option::deserialize(from)? {
        Some(0) => Err(Error::custom("expected 1 or more, or None, found 0")),
        count => Ok(count),
    }
}

/// `Msaa` as a count.
pub mod samples {
    use super::*;

    pub fn serialize<S: Serializer>(msaa: &Msaa, to: S) -> Result<S::Ok, S::Error> {
        msaa.samples().serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Msaa, D::Error> {
        let is_valid = |count: &u32| [1, 2, 4, 8].contains(count);
        checked(from, is_valid, "1, 2, 4 or 8 samples").map(Msaa::from_samples)
    }
}

/// The clip planes by name.
pub mod sides {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sides {
        #[serde(deserialize_with = "ndc")]
        left: f32,
        #[serde(deserialize_with = "ndc")]
        bottom: f32,
        #[serde(deserialize_with = "ndc")]
        right: f32,
        #[serde(deserialize_with = "ndc")]
        top: f32,
    }

    impl From<Rect> for Sides {
        fn from(Rect { min, max }: Rect) -> Self {
            Self {
                left: min.x,
                bottom: min.y,
                right: max.x,
                top: max.y,
            }
        }
    }

    impl Default for Sides {
        fn default() -> Self {
            glassbox_render::Clip::default().sides.into()
        }
    }

    fn ndc<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
        within(from, -1.0..=1.0)
    }

    pub fn serialize<S: Serializer>(sides: &Rect, to: S) -> Result<S::Ok, S::Error> {
        Sides::from(*sides).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rect, D::Error> {
        let sides = Sides::deserialize(from)?;
        if sides.left > sides.right || sides.bottom > sides.top {
            return Err(Error::custom(
                "the sides cross: left cannot be above right, nor bottom above top",
            ));
        }
        Ok(Rect::new(sides.left, sides.bottom, sides.right, sides.top))
    }
}

/// A frozen camera's matrices, by rows.
pub mod frozen {
    use super::*;

    type Rows = [[Finite; 4]; 4];

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "FrozenCamera", deny_unknown_fields)]
    struct Matrices {
        view_from_world: Rows,
        clip_from_view: Rows,
    }

    pub fn serialize<S: Serializer>(
        camera: &Option<FrozenCamera>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        let rows = |matrix: Mat4| [0, 1, 2, 3].map(|row| matrix.row(row).to_array().map(Finite));
        let matrices = camera.map(|camera| Matrices {
            view_from_world: rows(camera.view_from_world),
            clip_from_view: rows(camera.clip_from_view),
        });
        matrices.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<FrozenCamera>, D::Error> {
        let matrix = |rows: Rows| {
            Mat4::from_cols_array_2d(&rows.map(|row| row.map(|number| number.0))).transpose()
        };
        let matrices = Option::<Matrices>::deserialize(from)?;
        Ok(matrices.map(|matrices| FrozenCamera {
            view_from_world: matrix(matrices.view_from_world),
            clip_from_view: matrix(matrices.clip_from_view),
        }))
    }
}

/// `"#RRGGBB"` or `"#RRGGBBAA"`. A colour that lies between those is `"srgb R G B A"`, so that
/// saving changes nothing.
pub mod color {
    use super::*;

    pub fn serialize<S: Serializer>(color: &Srgba, to: S) -> Result<S::Ok, S::Error> {
        if Srgba::from_u8_array(color.to_u8_array()) == *color {
            return to.serialize_str(&color.to_hex());
        }
        let [red, green, blue, alpha] = color.to_f32_array();
        to.serialize_str(&format!("srgb {red} {green} {blue} {alpha}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Srgba, D::Error> {
        let text = String::deserialize(from)?;
        parse(&text).ok_or_else(|| {
            Error::custom(format!(
                "expected a colour such as \"#FF8000\" or \"srgb 1 0.5 0 1\", found {text:?}"
            ))
        })
    }

    fn parse(text: &str) -> Option<Srgba> {
        let Some(numbers) = text.strip_prefix("srgb ") else {
            // Bevy's parser would take a sign for a digit.
            return Srgba::hex(text).ok().filter(|_| !text.contains('+'));
        };
        let finite = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        let numbers: Option<Vec<_>> = numbers.split_whitespace().map(finite).collect();
        Some(Srgba::from_f32_array(numbers?.try_into().ok()?))
    }
}

pub mod palette {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct Entry(#[serde(with = "color")] Srgba);

    pub fn serialize<S: Serializer>(colors: &[Srgba], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(colors.iter().copied().map(Entry))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Srgba>, D::Error> {
        let entries = Vec::<Entry>::deserialize(from)?;
        let (most, found) = (Present::MAX_PALETTE, entries.len());
        if found > most {
            let cause = format!("expected at most {most} colours, found {found}");
            return Err(Error::custom(cause));
        }
        Ok(entries.into_iter().map(|entry| entry.0).collect())
    }
}
