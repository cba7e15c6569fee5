//! Draws the same scenes with Glassbox and with Bevy's own renderer, and prints both frame times.
//!
//! ```sh
//! cargo run --example benchmark -- --help
//! ```
//!
//! Each renderer has an app of its own on the same adapter. They take turns frame by frame along
//! the same camera path, and each frame is waited for.

mod contender;
mod lambert;
mod scenes;
mod shapes;

use anyhow::Result;
use bevy::prelude::*;
use clap::{Parser, ValueEnum};
use contender::{Contender, Renderer};
use image::RgbaImage;
use scenes::Scene;
use std::{path::PathBuf, time::Duration};

/// Glassbox against Bevy's own renderer, at 1920 x 1080.
#[derive(Parser)]
struct Options {
    /// The scenes to draw [default: all that can be had]
    scenes: Vec<Scene>,
    /// A folder with obj/stanford-bunny.obj, gltf/zdm2.glb and gltf/FlightHelmet/
    #[arg(long)]
    models: Option<PathBuf>,
    #[arg(long, value_delimiter = ',', default_value = "lambert,pbr")]
    shading: Vec<Lighting>,
    #[arg(long, value_delimiter = ',', default_value = "1,4")]
    samples: Vec<Samples>,
    /// Frames to time; the median is printed
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Make Glassbox take the path for adapters without 64-bit atomics
    #[arg(long)]
    no_64_bit_atomics: bool,
}

#[derive(ValueEnum, Debug, Clone, Copy, PartialEq)]
enum Lighting {
    /// `Shading::Lambert` against a custom `Material` that does the same sum
    Lambert,
    /// `StandardMaterial` on both sides
    Pbr,
}

#[derive(ValueEnum, Debug, Clone, Copy)]
enum Samples {
    #[value(name = "1")]
    One = 1,
    #[value(name = "4")]
    Four = 4,
}

/// One line of the table.
#[derive(Clone, Copy)]
struct Case {
    scene: Scene,
    lighting: Lighting,
    samples: Samples,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut scenes = options.scenes.clone();
    if scenes.is_empty() {
        scenes.extend(Scene::value_variants());
        scenes.retain(|scene| options.models.is_some() || scene.model_path().is_none());
    }

    let adapter = bevy_glassbox::headless::Headless::new(())?.adapter();
    println!("{}, {}\n", adapter.name, adapter.driver_info);
    println!("| Scene | Shading | Samples | Bevy, ms | Glassbox, ms | Ratio | Same pixels |");
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: |");
    for scene in scenes {
        for &lighting in options
            .shading
            .iter()
            .filter(|&&lighting| scene.suits(lighting))
        {
            for &samples in &options.samples {
                run(
                    Case {
                        scene,
                        lighting,
                        samples,
                    },
                    &options,
                )?;
            }
        }
    }
    Ok(())
}

fn run(case: Case, options: &Options) -> Result<()> {
    let mut bevy = Contender::new(Renderer::Bevy, case, options)?;
    let mut glassbox = Contender::new(Renderer::Glassbox, case, options)?;
    let (mut bevy_times, mut glassbox_times) = (Vec::new(), Vec::new());
    for frame in 1..=options.frames {
        let progress = frame as f32 / options.frames as f32;
        bevy_times.push(bevy.time_frame(progress)?);
        glassbox_times.push(glassbox.time_frame(progress)?);
    }
    let (theirs, ours) = (median_ms(bevy_times), median_ms(glassbox_times));
    println!(
        "| {} | {:?} | {} | {theirs:.0} | {ours:.0} | {:.2} | {:.2}% |",
        case.scene.title(),
        case.lighting,
        case.samples as u32,
        theirs / ours,
        100.0 * agreement(&bevy.picture()?, &glassbox.picture()?),
    );
    Ok(())
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

/// The share of drawn pixels that are within 4 of 255 in every channel. The background is transparent.
fn agreement(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let drawn = || (a.pixels().zip(b.pixels())).filter(|(a, b)| a[3] != 0 || b[3] != 0);
    let same = drawn().filter(|(a, b)| (0..4).all(|channel| a[channel].abs_diff(b[channel]) <= 4));
    same.count() as f64 / drawn().count() as f64
}
