//! `glassbox batch`: each of many models alone, from many views.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, anyhow, ensure};
use bevy_glassbox::batch::{Batch, Cameras, Format, Output, Progress, Shard, Show, Views};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    messages,
    options::{self, CameraOptions, LookOptions, NormalOptions, Placement, values::lookup},
};

pub const EXAMPLES: &str = "\
Examples:
  Eight views around each model in a folder and its subfolders:
    glassbox batch parts -o pictures
  A data set of CAD parts, whose z axis points up:
    glassbox batch parts -o data --up=0,0,1 --views=36 --size=512x512 --show=color,depth,normal
  Normal maps to look at, from random directions:
    glassbox batch parts -o maps --views=random:20 --seed=7 --show=normal.png --normals=view
  From cameras of your own, such as [{\"eye\": [0, 2, 5], \"fov\": 30}, {\"elevation\": 90}]:
    glassbox batch bunny.obj -o pictures --views=cameras.json
  From the cameras of another batch:
    cat data/bolt/*.json > cameras.json
  Spread over four processes, or over the machines of a cluster:
    parallel glassbox batch parts -o data --shard={}/4 ::: 1 2 3 4
    sbatch --array=1-50 --wrap 'glassbox batch parts -o data --shard=$SLURM_ARRAY_TASK_ID/50'

Each view is DIR/<model>/000.color.png, 000.depth.npy and so on; `glassbox render --help` describes
the arrays. 000.json has its intrinsics (3 x 3) and world_from_camera (4 x 4), both by rows and in
OpenCV's axes: x right, y down, z forward, and pixel centres at halves.

Run the same command again to go on where it stopped. Views are drawn again only if the options or
the model's file have changed. A bad file is reported and skipped, and the exit status is then 1.";

const MAX_VIEWS: usize = 100_000;

#[derive(Args)]
pub struct BatchOptions {
    /// glTF, GLB, OBJ, STL or PLY files, and folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A turntable of N views, N random ones, or a file of cameras
    #[arg(long, value_name = "N|random:N|FILE.json", value_parser = views, default_value = "8")]
    views: ViewsOption,
    /// Chooses the random views
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What to write of each view: any of color, depth, normal, uv, entity, triangle and overdraw.
    /// Colour is a .png and the rest are .npy, unless you say otherwise: depth.png
    #[arg(long, value_name = "WHAT,...", value_parser = output, value_delimiter = ',')]
    #[arg(default_value = "color")]
    show: Vec<Output>,
    #[command(flatten)]
    normals: NormalOptions,
    /// Draw only share I of N of the models; I runs from 1 to N, or from 0 to N-1
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    camera: CameraOptions,
    #[command(flatten)]
    placement: Placement,
    #[command(flatten)]
    look: LookOptions,
}

#[derive(Clone)]
enum ViewsOption {
    Turntable(usize),
    Random(usize),
    File(PathBuf),
}

fn views(text: &str) -> Result<ViewsOption> {
    if text.to_ascii_lowercase().ends_with(".json") {
        return Ok(ViewsOption::File(text.into()));
    }
    let random = text.strip_prefix("random:");
    let count: usize = (random.unwrap_or(text).parse().ok())
        .context("expected a number such as 12, or random:12, or a file such as cameras.json")?;
    ensure!(
        (1..=MAX_VIEWS).contains(&count),
        "there can be 1 to {MAX_VIEWS} views"
    );
    Ok(match random {
        Some(_) => ViewsOption::Random(count),
        None => ViewsOption::Turntable(count),
    })
}

fn output(text: &str) -> Result<Output> {
    Ok(match text.trim().split_once('.') {
        Some((show, format)) => Output {
            show: lookup(&Show::NAMED, show)?,
            format: lookup(&Format::NAMED, format)?,
        },
        None => lookup(&Show::NAMED, text.trim())?.into(),
    })
}

fn shard(text: &str) -> Result<Shard> {
    (text.split_once('/'))
        .and_then(|(index, count)| Shard::new(index.parse().ok()?, count.parse().ok()?))
        .context("expected a share and the number of shares, such as 3/8")
}

pub fn run(mut options: BatchOptions) -> Result<ExitCode> {
    options::settle(&options.camera, &options.placement, &mut options.look)?;
    let batch = Batch {
        paths: options.paths,
        folder: options.output,
        outputs: options.show,
        normals: options.normals.axes,
        size: options.camera.size,
        views: match options.views {
            ViewsOption::Turntable(count) => Views::Turntable(count),
            ViewsOption::Random(count) => Views::Random {
                count,
                seed: options.seed,
            },
            ViewsOption::File(path) => Views::Cameras(Cameras::load(path)?),
        },
        framing: options.camera.framing(),
        placement: options.placement.0,
        look: options.look.for_pictures(),
        shard: options.shard,
    };

    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} views, {eta} left")?;
    let bar = ProgressBar::new(0).with_style(style);
    let mut reported = 0;
    let outcome = batch.run(|progress| {
        for failure in &progress.failures[reported..] {
            bar.suspend(|| messages::report(&anyhow!("{failure}")));
        }
        reported = progress.failures.len();
        bar.set_length(progress.total);
        bar.set_position(progress.drawn + progress.kept + progress.lost);
        // Views that were kept took no time, and say nothing of the rest.
        if progress.drawn == 0 {
            bar.reset_eta();
        }
    });
    bar.finish_and_clear();
    let progress = outcome?;
    eprintln!("{}: {}", batch.folder.display(), summary(&progress));
    Ok(ExitCode::from(u8::from(!progress.failures.is_empty())))
}

fn summary(progress: &Progress) -> String {
    let counted = |count: u64, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let mut parts = vec![format!("{} drawn", counted(progress.drawn, "view"))];
    if progress.kept > 0 {
        parts.push(format!("{} already there", progress.kept));
    }
    if !progress.failures.is_empty() {
        parts.push(format!(
            "{} skipped",
            counted(progress.failures.len() as u64, "model")
        ));
    }
    parts.join(", ")
}
