//! `glassbox render`: one frame to a file.

mod color;
mod data;
mod false_color;
mod layer;
mod output;

use anyhow::{Context, Result};
use clap::{
    Args, ValueEnum,
    builder::{PathBufValueParser, TypedValueParser},
};

use crate::{offscreen::Offscreen, options::SceneOptions, report, scene::Scene};
use data::Data;
use layer::Layer;
use output::OutputFile;

pub const EXAMPLES: &str = "\
Examples:
  The whole model, framed:
    glassbox render helmet.glb -o helmet.png
  From a camera of your own, with nothing behind it:
    glassbox render bunny.obj --eye=-1,2,3 --target=0,0,0 --background=transparent -o bunny.png
  The textbook's lighting:
    glassbox render bunny.obj --shading=lambert --light=1,1,1 --color=ff8800 -o lambert.png
  Turned, and then moved:
    glassbox render cube.obj --rotate=0,45,0 --translate=0,0,-4 --eye=0,0,0 -o cube.png
  Distances, for numpy.load:
    glassbox render part.obj --show=depth --size=512x512 -o depth.npy

Arrays in .npy files are H x W, with row 0 at the top:
  color      uint8 x 4   sRGB, and straight alpha
  depth      float32     distance along the view axis; 0 where nothing is drawn
  entity     int32       the mesh's number, as listed on standard output; -1 where nothing is drawn
  triangle   int32       the place of the triangle, line or point in its mesh; -1 where nothing is drawn
  overdraw   int32       fragments made, before the depth test";

#[derive(Args)]
pub struct RenderOptions {
    /// The file to write: .png to look at, .npy for the numbers
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(OutputFile::new))]
    output: OutputFile,
    /// What to write of each pixel
    #[arg(long, default_value = "color")]
    show: Show,
    #[command(flatten)]
    pub scene: SceneOptions,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
enum Show {
    Color,
    Depth,
    Entity,
    Triangle,
    Overdraw,
}

pub fn run(options: &RenderOptions) -> Result<()> {
    options.output.check_folder()?;
    let (layer, offscreen) =
        draw(options).with_context(|| format!("cannot draw {}", options.output))?;
    options.output.write(&layer)?;
    if options.show == Show::Entity {
        report::print(&list_entities(&offscreen.scene))?;
    }
    Ok(())
}

fn draw(options: &RenderOptions) -> Result<(Layer, Offscreen)> {
    let mut offscreen = Offscreen::new(&options.scene)?;
    let layer = match options.show {
        Show::Color => Layer::Color(color::draw(&mut offscreen, &options.scene.look)?),
        Show::Depth => Layer::Depth(Data::draw(&mut offscreen)?.depth()),
        Show::Entity => Layer::Ids(Data::draw(&mut offscreen)?.entities(&offscreen.scene)),
        Show::Triangle => Layer::Ids(Data::draw(&mut offscreen)?.triangles()),
        Show::Overdraw => Layer::Counts(Data::draw(&mut offscreen)?.overdraw()),
    };
    Ok((layer, offscreen))
}

fn list_entities(scene: &Scene) -> String {
    (scene.meshes.iter().enumerate())
        .map(|(number, mesh)| format!("{number}\t{}\t{}\n", mesh.model, mesh.name))
        .collect()
}
