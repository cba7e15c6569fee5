//! Draws the same scenes with Glassbox and with Bevy's own renderer, and prints both frame times.
//!
//! ```sh
//! cargo run --example benchmark -- --help
//! ```
//!
//! Each renderer has an app of its own on the same adapter. They take turns frame by frame along
//! the same camera path, and each frame is waited for.

#[path = "../common/agreement.rs"]
mod agreement;
mod contender;
mod lambert;
mod scenes;
mod shapes;
mod tables;

use anyhow::Result;
use bevy::math::UVec2;
use clap::{Parser, ValueEnum};
use scenes::Scene;
use std::path::PathBuf;

/// Glassbox against Bevy's own renderer.
#[derive(Parser)]
struct Options {
    /// The scenes to draw [default: all that can be had]
    scenes: Vec<Scene>,
    /// What to measure
    #[arg(long, default_value = "frames")]
    table: Table,
    /// A folder with obj/stanford-bunny.obj, gltf/zdm2.glb, gltf/Fox.glb and gltf/FlightHelmet/
    #[arg(long)]
    models: Option<PathBuf>,
    #[arg(long, default_value = "pbr")]
    shading: Lighting,
    #[arg(long, value_delimiter = ',', default_value = "1,4")]
    samples: Vec<Samples>,
    /// Multiplies the terrain's triangles, or the number of meshes
    #[arg(long, default_value_t = 1.0)]
    scale: f32,
    /// The picture's height; it is 16 by 9
    #[arg(long, default_value_t = 1080)]
    rows: u32,
    /// Let the sun cast shadows
    #[arg(long)]
    shadows: bool,
    /// Add a point light where the camera starts, which reaches the whole scene
    #[arg(long)]
    lamp: bool,
    /// Frames to time; the median is printed
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Try only Bevy's forward renderer, and not also its occlusion-culled and deferred ones
    #[arg(long)]
    forward_only: bool,
    /// Make Glassbox take the path for adapters without 64-bit atomics
    #[arg(long)]
    no_64_bit_atomics: bool,
}

impl Options {
    fn size(&self) -> UVec2 {
        UVec2::new(self.rows * 16 / 9, self.rows)
    }
}

#[derive(ValueEnum, Debug, Clone, Copy)]
enum Table {
    /// A frame, against the fastest of Bevy's set-ups
    Frames,
    /// The frame in which the scene's meshes are new
    FirstFrame,
    /// What the plugins and the inspector add to a frame
    Overheads,
}

#[derive(ValueEnum, Debug, Clone, Copy, PartialEq)]
enum Lighting {
    /// `Shading::Lambert` against a custom `Material` that does the same sum
    Lambert,
    /// `StandardMaterial` on both sides
    Pbr,
}

#[derive(ValueEnum, Debug, Clone, Copy, PartialEq)]
enum Samples {
    #[value(name = "1")]
    One = 1,
    #[value(name = "4")]
    Four = 4,
}

/// One line of a table.
#[derive(Clone, Copy)]
struct Case<'a> {
    scene: Scene,
    samples: Samples,
    options: &'a Options,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut scenes = options.scenes.clone();
    if scenes.is_empty() {
        scenes.extend(Scene::value_variants());
        scenes.retain(|scene| {
            scene.suits(options.shading)
                && (options.models.is_some() || scene.model_path().is_none())
        });
    }
    let (columns, row): (&[&str], fn(Case) -> Result<Vec<String>>) = match options.table {
        Table::Frames => (tables::FRAMES, tables::frames),
        Table::FirstFrame => (tables::FIRST_FRAME, tables::first_frame),
        Table::Overheads => (tables::OVERHEADS, tables::overheads),
    };

    let adapter = bevy_glassbox::headless::Headless::new(())?.adapter();
    println!("{}, {}\n", adapter.name, adapter.driver_info);
    println!("| Scene | Samples | {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(1 + columns.len()));
    for scene in scenes {
        for &samples in &options.samples {
            let cells = row(Case {
                scene,
                samples,
                options: &options,
            })?;
            println!(
                "| {} | {} | {} |",
                scene.title(),
                samples as u32,
                cells.join(" | ")
            );
        }
    }
    Ok(())
}
