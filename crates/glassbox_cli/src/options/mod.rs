//! The options that the viewer and every subcommand share.

mod camera;
mod look;
mod placement;
pub mod values;

pub use camera::CameraOptions;
pub use look::LookOptions;
pub use placement::Placement;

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
    /// Exits as clap does on bad usage, if options that are valid alone make no sense together.
    pub fn exit_if_contradictory(&self) {
        if let Some(reason) = self.camera.contradiction() {
            exit_with_conflict(reason);
        }
        if let Err(error) = self.placement.0.matrix() {
            exit_with_conflict(&format!("the model transform is impossible: {error}"));
        }
    }
}

/// Exits as clap does on bad usage.
pub fn exit_with_conflict(reason: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{reason}\n")).exit()
}
