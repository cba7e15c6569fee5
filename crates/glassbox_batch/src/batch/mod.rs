//! Each of many models, alone, from many views.

mod cameras;
mod folder;
mod models;
mod record;
mod run;
mod views;

pub use cameras::Cameras;
pub use models::Shard;
pub use views::Views;

use std::path::PathBuf;

use bevy::prelude::*;
use glassbox_spaces::TransformSteps;

use crate::{BatchError, Look, NormalAxes, Output, Show, scene::Framing};

/// Pictures to make of each model in some files and folders.
///
/// They go to `folder/<model>/000.color.png`, `000.depth.npy` and so on. `<model>` is the file's
/// name without its extension. Where models share that, each has its extension, and as many of its
/// folders as tell them apart: `left-bolt.stl`, `right-bolt.stl`.
///
/// `000.json` is written last, and describes the view:
///
/// | Key | Value |
/// | --- | --- |
/// | `intrinsics` | 3 x 3 by rows, in pixels from the top left corner; a pixel's centre is at a half |
/// | `world_from_camera` | 4 x 4 by rows, in OpenCV's axes: x right, y down, z forward |
/// | `projection` | `perspective`, or `orthographic`: the intrinsics then apply with no divide by z |
/// | `size` | width and height |
/// | `normals` | the [`NormalAxes`] |
/// | `entities` | the meshes' names, by their number in [`Show::Entity`] |
/// | `model` | the file |
/// | `fingerprint` | of that file's bytes and of the options |
#[derive(Debug, Clone)]
pub struct Batch {
    /// Model files, and folders to search for them at any depth.
    pub paths: Vec<PathBuf>,
    /// Where the pictures go. It is made if need be.
    pub folder: PathBuf,
    /// The files to write of each view.
    pub outputs: Vec<Output>,
    /// The axes of [`Show::Normal`].
    pub normals: NormalAxes,
    /// Of each picture.
    pub size: UVec2,
    /// Where each model is seen from.
    pub views: Views,
    /// The lens, and the first view of a turntable.
    pub framing: Framing,
    /// Applied to each model.
    pub placement: TransformSteps,
    /// Stage settings, light and colours.
    pub look: Look,
    /// Which of the models to draw.
    pub shard: Shard,
}

impl Batch {
    /// A turntable of eight colour pictures, 1280 x 720, of each model.
    pub fn new(
        paths: impl IntoIterator<Item = impl Into<PathBuf>>,
        folder: impl Into<PathBuf>,
    ) -> Self {
        Self {
            paths: paths.into_iter().map(Into::into).collect(),
            folder: folder.into(),
            outputs: vec![Show::Color.into()],
            normals: default(),
            size: UVec2::new(1280, 720),
            views: Views::Turntable(8),
            framing: default(),
            placement: default(),
            look: default(),
            shard: default(),
        }
    }

    fn aspect_ratio(&self) -> f32 {
        self.size.x as f32 / self.size.y as f32
    }
}

/// How far a batch has come, counted in views. At its end the last three counts add up to `total`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Of all the shard's models.
    pub total: u64,
    /// Drawn by this run.
    pub drawn: u64,
    /// Left as an earlier run wrote them.
    pub kept: u64,
    /// Not drawn, because their model failed.
    pub lost: u64,
    /// One for each model that failed, in order.
    pub failures: Vec<BatchError>,
}
