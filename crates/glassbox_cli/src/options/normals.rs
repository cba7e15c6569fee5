//! The axes that normals are written in.

use bevy_glassbox::batch::NormalAxes;
use clap::Args;

use super::values::choice;

const AXES: [(&str, NormalAxes); 3] = [
    ("world", NormalAxes::World),
    ("view", NormalAxes::View),
    ("opencv", NormalAxes::OpenCv),
];

#[derive(Args)]
pub struct NormalOptions {
    /// The axes of --show=normal; view has y up and z towards the eye, opencv y down and z forward
    #[arg(long = "normals", value_name = "AXES", value_parser = choice(AXES), default_value = "world")]
    pub axes: NormalAxes,
}
