//! What a frame can be written as, and its two encodings.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use bevy::math::{UVec2, Vec2, Vec3};
use bytemuck::cast_slice;
use image::{
    ImageEncoder, ImageResult, RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use npyz::{AutoSerialize, WriteOptions, WriterBuilder};

use super::false_color;

/// The entity or triangle number of a pixel where nothing is drawn.
pub const NO_ID: i32 = -1;

/// A value for each pixel, row by row from the top.
pub struct Grid<'a, T: Clone> {
    pub size: UVec2,
    pub values: Cow<'a, [T]>,
}

pub enum Layer<'a> {
    Color(Cow<'a, RgbaImage>),
    /// Distances, and 0 where nothing is drawn.
    Depth(Grid<'a, f32>),
    /// Unit vectors, and zero where nothing is drawn.
    Normals(Grid<'a, Vec3>),
    Uvs(Grid<'a, Vec2>),
    /// Numbers that only tell things apart, and [`NO_ID`].
    Ids(Grid<'a, i32>),
    Counts(Grid<'a, i32>),
}

impl Layer<'_> {
    pub fn write_png(&self, file: impl Write) -> ImageResult<()> {
        let picture = match self {
            Self::Color(picture) => picture.as_ref(),
            Self::Depth(grid) => &false_color::depth(grid),
            Self::Normals(grid) => &false_color::normals(grid),
            Self::Uvs(grid) => &false_color::uvs(grid),
            Self::Ids(grid) => &false_color::ids(grid),
            Self::Counts(grid) => &false_color::counts(grid),
        };
        let (width, height) = picture.dimensions();
        // Trying every filter on each row takes twice as long, for a file a little smaller.
        PngEncoder::new_with_quality(file, CompressionType::Fast, FilterType::Paeth).write_image(
            picture,
            width,
            height,
            image::ExtendedColorType::Rgba8,
        )
    }

    pub fn write_npy(&self, file: impl Write) -> io::Result<()> {
        match self {
            Self::Color(picture) => {
                write_array(file, picture.dimensions().into(), Some(4), picture.as_raw())
            }
            Self::Depth(grid) => write_array(file, grid.size, None, &grid.values),
            Self::Normals(grid) => {
                write_array::<f32>(file, grid.size, Some(3), cast_slice(&grid.values))
            }
            Self::Uvs(grid) => {
                write_array::<f32>(file, grid.size, Some(2), cast_slice(&grid.values))
            }
            Self::Ids(grid) | Self::Counts(grid) => {
                write_array(file, grid.size, None, &grid.values)
            }
        }
    }
}

fn write_array<T: AutoSerialize + Copy>(
    file: impl Write,
    size: UVec2,
    channels: Option<u64>,
    values: &[T],
) -> io::Result<()> {
    let shape: Vec<u64> = [size.y.into(), size.x.into()]
        .into_iter()
        .chain(channels)
        .collect();
    let mut array = WriteOptions::new()
        .default_dtype()
        .shape(&shape)
        .writer(file)
        .begin_nd()?;
    array.extend(values.iter().copied())?;
    array.finish()
}
