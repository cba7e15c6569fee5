use std::{borrow::Cow, io, path::Path, sync::Arc};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use glassbox_probe::{Distances, Pixels, Sample, Surfaces};
use image::{Rgba, RgbaImage};

use super::{
    Format, NormalAxes, Output, Show,
    layer::{Grid, Layer, NO_ID},
    write_whole,
};
use crate::error::{BatchError, Result};

/// One view as it came back from the GPU. It can be saved on any thread.
pub struct Shot {
    pub(crate) color: Option<RgbaImage>,
    pub(crate) distances: Option<Distances>,
    pub(crate) pixels: Option<Pixels>,
    pub(crate) surfaces: Option<Surfaces>,
    /// Of the entities in `pixels`.
    pub(crate) numbers: Arc<EntityHashMap<usize>>,
    pub(crate) world_from_view: Quat,
}

impl Shot {
    /// Writes one of the things that it was taken for, whole or not at all.
    pub fn save(&self, path: &Path, output: Output, normals: NormalAxes) -> Result<()> {
        let layer = self.layer(output.show, normals).ok_or_else(|| {
            BatchError::Impossible(format!("the shot was not taken for {:?}", output.show))
        })?;
        write_whole(path, |file| match output.format {
            Format::Png => layer.write_png(file).map_err(io::Error::other),
            Format::Npy => layer.write_npy(file),
        })
    }

    fn layer(&self, show: Show, normals: NormalAxes) -> Option<Layer<'_>> {
        Some(match show {
            Show::Color => Layer::Color(with_straight_alpha(self.color.as_ref()?)),
            Show::Depth => Layer::Depth(self.distances.as_ref().map(|map| Grid {
                size: map.size,
                values: Cow::Borrowed(&map.distances),
            })?),
            Show::Normal => Layer::Normals(self.normals(normals)?),
            Show::Uv => Layer::Uvs(self.surfaces.as_ref().map(|surfaces| Grid {
                size: surfaces.size,
                values: Cow::Borrowed(&surfaces.uvs),
            })?),
            Show::Entity => Layer::Ids(self.map(|sample| {
                let number = sample.hit.and_then(|hit| self.numbers.get(&hit.entity));
                number.map_or(NO_ID, |&number| number as i32)
            })?),
            Show::Triangle => {
                Layer::Ids(self.map(|sample| sample.hit.map_or(NO_ID, |hit| hit.triangle as i32))?)
            }
            Show::Overdraw => Layer::Counts(self.map(|sample| sample.fragments as i32)?),
        })
    }

    fn map<T: Clone>(&self, value: impl Fn(&Sample) -> T) -> Option<Grid<'_, T>> {
        self.pixels.as_ref().map(|pixels| Grid {
            size: pixels.size,
            values: pixels.samples.iter().map(value).collect(),
        })
    }

    fn normals(&self, axes: NormalAxes) -> Option<Grid<'_, Vec3>> {
        let view_from_world = Mat3::from_quat(self.world_from_view.inverse());
        let axes_from_world = match axes {
            NormalAxes::World => Mat3::IDENTITY,
            NormalAxes::View => view_from_world,
            NormalAxes::OpenCv => Mat3::from_diagonal(vec3(1.0, -1.0, -1.0)) * view_from_world,
        };
        self.surfaces.as_ref().map(|surfaces| Grid {
            size: surfaces.size,
            values: (surfaces.normals.iter())
                .map(|&normal| axes_from_world * normal)
                .collect(),
        })
    }
}

/// Averaging or blending with a transparent background multiplies linear colour by alpha.
fn with_straight_alpha(picture: &RgbaImage) -> Cow<'_, RgbaImage> {
    let is_partial = |Rgba(pixel): &Rgba<u8>| !matches!(pixel[3], 0 | u8::MAX);
    let mut picture = Cow::Borrowed(picture);
    if picture.pixels().any(is_partial) {
        for Rgba(pixel) in picture
            .to_mut()
            .pixels_mut()
            .filter(|pixel| is_partial(pixel))
        {
            let color = LinearRgba::from(Srgba::from_u8_array(*pixel));
            *pixel = Srgba::from((color / color.alpha).with_alpha(color.alpha)).to_u8_array();
        }
    }
    picture
}
