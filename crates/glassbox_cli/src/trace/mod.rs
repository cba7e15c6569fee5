//! `glassbox trace`: one point through every space.

mod format;
mod vertex;

use std::iter;

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use bevy_glassbox::spaces::{Chain, Convention};
use clap::{Args, ValueEnum};

use crate::{
    offscreen::Offscreen,
    options::{SceneOptions, exit_with_conflict, values},
    report,
};

pub const EXAMPLES: &str = "\
Examples:
  A corner of the textbook's box, which lands on (307.2, 307.2); this needs no GPU:
    glassbox trace --point=1,-1,-5 --eye=0,0,0 --target=0,0,-1 --fov=90 --size=512x512
  The same, as OpenGL writes it:
    glassbox trace --point=1,-1,-5 --eye=0,0,0 --target=0,0,-1 --fov=90 --size=512x512 \\
      --near=1 --far=10 --convention=opengl
  Where `glassbox render bunny.obj --rotate=0,45,0` draws the file's first vertex:
    glassbox trace bunny.obj --vertex=0 --rotate=0,45,0 --json

The camera frames the MODEL, or the point if there is none.

Vertices are numbered from 0. In an OBJ they are the `v` lines, so a face's `1` is vertex 0.
A PLY keeps its own order. In glTF and STL the numbers run on through the meshes as they are loaded,
in the order that `render --show=entity` lists them.

In JSON, ndc, screen and window are null where w is 0.";

#[derive(Args)]
pub struct TraceOptions {
    /// The point to follow, in model space
    #[arg(long, value_name = "X,Y,Z", value_parser = values::vector, allow_hyphen_values = true)]
    #[arg(required_unless_present = "vertex", conflicts_with = "vertex")]
    point: Option<Vec3>,
    /// The vertex of MODEL to follow, counted from 0
    #[arg(long, value_name = "N")]
    vertex: Option<usize>,
    /// How clip, NDC and window values are written
    #[arg(long, default_value = "bevy")]
    convention: ConventionName,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneOptions,
}

#[derive(ValueEnum, Clone, Copy)]
enum ConventionName {
    /// Depth from 1 (near) to 0 (far); origin top left
    Bevy,
    /// NDC z from -1 to 1, window depth from 0 to 1; origin bottom left
    Opengl,
    /// Depth from 0 to 1; origin top left
    Direct3d,
}

pub fn run(mut options: TraceOptions) -> Result<()> {
    if options.vertex.is_some() && options.scene.models.len() != 1 {
        exit_with_conflict("--vertex needs exactly one MODEL");
    }
    options.scene.settle()?;
    let convention = match options.convention {
        ConventionName::Bevy => Convention::Bevy,
        ConventionName::Opengl => Convention::OpenGl,
        ConventionName::Direct3d => Convention::Direct3d,
    };
    let (point, chain) = match (options.point, options.vertex) {
        (Some(point), _) => (point, chain_of_point(&options.scene, point)?),
        (None, Some(number)) => vertex_and_chain(&options.scene, number)?,
        (None, None) => unreachable!("clap requires one of them"),
    };
    let trace = (chain.in_convention(convention, convention.window_y())).trace(point);
    ensure!(
        trace.clip.is_finite(),
        "the point is too far from the eye for 32-bit floats"
    );
    if options.json {
        report::print_json(&format::json(&trace))
    } else {
        report::print(&format::table(&trace, convention))
    }
}

fn chain_of_point(options: &SceneOptions, point: Vec3) -> Result<Chain> {
    let world_from_local = options.placement.0.matrix()?;
    let view = if options.models.is_empty() {
        let scene = || iter::once(world_from_local.transform_point3(point));
        (options.camera.framing()).view(scene, options.camera.aspect_ratio())?
    } else {
        Offscreen::new(options)?.view
    };
    Ok(view.chain(world_from_local, options.camera.size))
}

fn vertex_and_chain(options: &SceneOptions, number: usize) -> Result<(Vec3, Chain)> {
    let offscreen = Offscreen::new(options)?;
    let file = &options.models[0];
    let found = if file.is_obj() {
        vertex::of_obj(&file.path, number, options.placement.0.matrix()?)
    } else {
        vertex::of_meshes(&offscreen.studio, number)
    };
    let vertex = found.with_context(|| file.path.display().to_string())?;
    let chain = (offscreen.view).chain(vertex.world_from_local, options.camera.size);
    Ok((vertex.position, chain))
}
