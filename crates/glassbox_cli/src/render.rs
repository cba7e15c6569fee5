//! `glassbox render`: one frame to a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bevy_glassbox::batch::{Format, Output, Show, printable};
use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
};

use crate::{
    offscreen::Offscreen,
    options::{NormalOptions, SceneOptions, values},
    report,
    scene::SceneMesh,
};

pub const EXAMPLES: &str = "\
Examples:
  The whole model, framed:
    glassbox render helmet.glb -o helmet.png
  From a camera of your own, with nothing behind it:
    glassbox render bunny.obj --eye=-1,2,3 --target=0,0,0 --background=transparent -o bunny.png
  Straight from the front, whatever its size:
    glassbox render part.stl --up=0,0,1 --azimuth=0 --elevation=0 -o front.png
  The textbook's lighting:
    glassbox render bunny.obj --shading=lambert --light=1,1,1 --color=ff8800 -o lambert.png
  A look that was saved from the inspector, with one change:
    glassbox render helmet.glb --settings=retro.ron --shading=flat -o retro.png
  Turned, and then moved:
    glassbox render cube.obj --rotate=0,45,0 --translate=0,0,-4 --eye=0,0,0 -o cube.png
  Distances, for numpy.load:
    glassbox render part.obj --show=depth --size=512x512 -o depth.npy

Arrays in .npy files are H x W, with row 0 at the top:
  color      uint8 x 4     sRGB, and straight alpha
  depth      float32       distance along the view axis; 0 where nothing is drawn
  normal     float32 x 3   a unit vector on the camera's side of the surface; 0 where nothing is
  uv         float32 x 2   texture coordinates; 0 where nothing is drawn
  entity     int32         the mesh's number, as listed on standard output; -1 where nothing is
  triangle   int32         the place of the triangle, line or point in its mesh; -1 where nothing is
  overdraw   int32         fragments made, before the depth test";

#[derive(Args)]
pub struct RenderOptions {
    /// The file to write: .png to look at, .npy for the numbers
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(OutputFile::new))]
    output: OutputFile,
    /// What to write of each pixel
    #[arg(long, value_name = "WHAT", value_parser = values::choice(Show::NAMED))]
    #[arg(default_value = "color")]
    show: Show,
    #[command(flatten)]
    normals: NormalOptions,
    #[command(flatten)]
    scene: SceneOptions,
}

/// A path whose extension names a format that can be written.
#[derive(Clone)]
struct OutputFile {
    path: PathBuf,
    format: Format,
}

impl OutputFile {
    fn new(path: PathBuf) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let format = values::lookup(&Format::NAMED, &extension)
            .map_err(|_| anyhow!("the name must end in .png or .npy"))?;
        Ok(Self { path, format })
    }
}

pub fn run(mut options: RenderOptions) -> Result<()> {
    options.scene.settle()?;
    let (OutputFile { path, format }, show) = (options.output, options.show);
    check_folder(&path)?;
    let not_drawn = || format!("cannot draw {}", path.display());
    let Offscreen { mut studio, view } = Offscreen::new(&options.scene).with_context(not_drawn)?;
    let shot = studio.shoot(&view, &[show]).with_context(not_drawn)?;
    shot.save(&path, Output { show, format }, options.normals.axes)?;
    if show == Show::Entity {
        report::print(&list_entities(studio.meshes()))?;
    }
    Ok(())
}

/// Finds a mistyped folder before a frame is drawn for it.
fn check_folder(file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    ensure!(
        folder.as_os_str().is_empty() || folder.is_dir(),
        "cannot write {}: there is no folder {}",
        file.display(),
        folder.display()
    );
    Ok(())
}

fn list_entities(meshes: &[SceneMesh]) -> String {
    (meshes.iter().enumerate())
        .map(|(number, mesh)| {
            format!(
                "{number}\t{}\t{}\n",
                printable(&mesh.model),
                printable(&mesh.name)
            )
        })
        .collect()
}
