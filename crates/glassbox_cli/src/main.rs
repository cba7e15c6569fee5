//! The `glassbox` command: a viewer with the inspector, frames written to files, and reports.

mod messages;
mod offscreen;
mod options;
mod render;
mod report;
mod scene;
mod stats;
mod trace;
mod viewer;

use std::process::{ExitCode, Termination};

use clap::{Parser, Subcommand};

use options::SceneOptions;
use render::RenderOptions;
use stats::StatsOptions;
use trace::TraceOptions;

const EXAMPLES: &str = "\
Examples:
  glassbox                                 the built-in scene, with the inspector open
  glassbox helmet.glb floor.obj            several models in one scene
  glassbox part.obj --up=0,0,1             a model whose z axis points up
  glassbox render helmet.glb -o out.png    one frame to a file; see `glassbox render --help`
  glassbox trace --point=1,-1,-5           one point through every space
  glassbox stats helmet.glb                what became of its triangles

In the window, drag to orbit, drag with the right button to pan, and scroll to zoom.
F12 hides or shows the inspector.";

/// Watch a model go through every stage of a rasterization pipeline
#[derive(Parser)]
#[command(name = "glassbox", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    scene: SceneOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Draw one frame to a file, with no display
    #[command(after_help = render::EXAMPLES)]
    Render(RenderOptions),
    /// Follow one point or vertex through every space
    #[command(after_help = trace::EXAMPLES)]
    Trace(TraceOptions),
    /// Count what became of the triangles, stage by stage
    #[command(after_help = stats::EXAMPLES)]
    Stats(StatsOptions),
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

fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.command {
        None => {
            arguments.scene.exit_if_contradictory();
            return Ok(viewer::run(arguments.scene)?.report());
        }
        Some(Command::Render(options)) => {
            options.scene.exit_if_contradictory();
            render::run(&options)?;
        }
        Some(Command::Trace(options)) => {
            options.exit_if_contradictory();
            trace::run(&options)?;
        }
        Some(Command::Stats(options)) => {
            options.scene.exit_if_contradictory();
            stats::run(&options)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
