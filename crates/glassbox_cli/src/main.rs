//! The `glassbox` command: a viewer with the inspector, frames written to files, and reports.

mod batch;
mod messages;
mod offscreen;
mod options;
mod pixel;
mod render;
mod report;
mod scene;
mod stats;
#[cfg(test)]
mod testing;
mod tour;
mod trace;
mod viewer;
mod why;

use std::{
    path::PathBuf,
    process::{ExitCode, Termination},
};

use clap::{Parser, Subcommand};

use batch::BatchOptions;
use options::SceneOptions;
use pixel::PixelOptions;
use render::RenderOptions;
use stats::StatsOptions;
use trace::TraceOptions;
use why::WhyOptions;

const EXAMPLES: &str = "\
Examples:
  glassbox                                 the built-in scene, with the inspector open
  glassbox helmet.glb floor.obj            several models in one scene
  glassbox part.obj --up=0,0,1             a model whose z axis points up
  glassbox --preset=console                as a games console of the mid-1990s would draw it
  glassbox --tour class.ron                a tour from a file; the built-in one is in the menu
  glassbox render helmet.glb -o out.png    one frame to a file
  glassbox batch parts -o pictures         a turntable of each model in a folder
  glassbox trace --point=1,-1,-5           one point through every space
  glassbox pixel helmet.glb --at=640,360   every fragment of one pixel
  glassbox stats helmet.glb                what became of its triangles
  glassbox why level.glb                   for each mesh: seen, or why not

Each command has examples of its own: `glassbox batch --help`.

In the window, drag to orbit, drag with the right button to pan, and scroll to zoom.
Drop files on it, or press Ctrl+O, to open them. F12 hides or shows the inspector.";

/// Watch a model go through every stage of a rasterization pipeline
#[derive(Parser)]
#[command(name = "glassbox", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play a tour that was made in the viewer
    #[arg(long, value_name = "FILE.ron", conflicts_with = "models")]
    tour: Option<PathBuf>,
    #[command(flatten)]
    scene: SceneOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Draw one frame to a file, with no display
    #[command(after_help = render::EXAMPLES)]
    Render(RenderOptions),
    /// Draw each of many models alone, from many views
    #[command(after_help = batch::EXAMPLES)]
    Batch(BatchOptions),
    /// Follow one point or vertex through every space
    #[command(after_help = trace::EXAMPLES)]
    Trace(TraceOptions),
    /// List every fragment of one pixel, and what became of it
    #[command(after_help = pixel::EXAMPLES)]
    Pixel(PixelOptions),
    /// Count what became of the triangles, stage by stage
    #[command(after_help = stats::EXAMPLES)]
    Stats(StatsOptions),
    /// Say of each mesh that it is seen, or why not
    #[command(after_help = why::EXAMPLES)]
    Why(WhyOptions),
}

fn main() -> ExitCode {
    // SAFETY: no thread has been started yet.
    unsafe { messages::quiet_mesa() };
    let arguments = Arguments::parse();
    messages::init();
    run(arguments).unwrap_or_else(|error| {
        messages::report(&error);
        ExitCode::FAILURE
    })
}

fn run(mut arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.command {
        None => {
            arguments.scene.settle()?;
            let tour = arguments
                .tour
                .as_deref()
                .map(tour::Session::load)
                .transpose()?;
            return Ok(viewer::run(arguments.scene, tour)?.report());
        }
        Some(Command::Batch(options)) => return batch::run(options),
        Some(Command::Render(options)) => render::run(options)?,
        Some(Command::Trace(options)) => trace::run(options)?,
        Some(Command::Pixel(options)) => pixel::run(options)?,
        Some(Command::Stats(options)) => stats::run(options)?,
        Some(Command::Why(options)) => why::run(options)?,
    }
    Ok(ExitCode::SUCCESS)
}
