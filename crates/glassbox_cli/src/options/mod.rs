//! The options that the viewer and every subcommand share.

mod camera;
mod look;
mod normals;
mod placement;
pub mod values;

pub use camera::CameraOptions;
pub use look::LookOptions;
pub use normals::NormalOptions;
pub use placement::Placement;

use anyhow::Result;
use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
    error::ErrorKind,
};

use crate::scene::ModelFile;

/// What is drawn, from where, and how.
#[derive(Args, Clone)]
pub struct SceneOptions {
    /// glTF, GLB, OBJ, STL or PLY files, drawn together [default: the built-in scene]
    #[arg(value_name = "MODEL", value_parser = PathBufValueParser::new().try_map(ModelFile::new))]
    pub models: Vec<ModelFile>,
    #[command(flatten)]
    pub camera: CameraOptions,
    #[command(flatten)]
    pub placement: Placement,
    #[command(flatten)]
    pub look: LookOptions,
}

impl SceneOptions {
    /// As [`settle`].
    pub fn settle(&mut self) -> Result<()> {
        settle(&self.camera, &self.placement, &mut self.look)
    }
}

/// Reads the settings file. Exits if options that are valid alone make no sense together.
pub fn settle(camera: &CameraOptions, placement: &Placement, look: &mut LookOptions) -> Result<()> {
    if let Some(reason) = camera.contradiction() {
        exit_with_conflict(reason);
    }
    if let Err(error) = placement.0.matrix() {
        exit_with_conflict(&format!("the model transform is impossible: {error}"));
    }
    look.settle()
}

/// Exits as clap does on bad usage.
pub fn exit_with_conflict(reason: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{reason}\n")).exit()
}
