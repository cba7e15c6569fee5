//! `glassbox stats`: what became of the triangles, stage by stage.

mod format;

use anyhow::Result;
use bevy::{mesh::PrimitiveTopology, prelude::*};
use bevy_glassbox::{
    batch::{printable, scene::keep_only_coverage},
    prelude::*,
};
use clap::Args;

use crate::{offscreen::Offscreen, options::SceneOptions, report};

pub const EXAMPLES: &str = "\
Examples:
  The whole model, framed:
    glassbox stats helmet.glb
  How many triangles face away from this eye:
    glassbox stats bunny.obj --cull=back --eye=0,0,3 --json

Every triangle has one fate, so the fates add up to the number submitted. A point or a line counts
as one triangle. Blended surfaces count as opaque. The triangles of a mesh that only Bevy can
draw, such as one too large for the adapter, have the fate left_to_bevy; a warning says why.";

#[derive(Args)]
pub struct StatsOptions {
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneOptions,
}

/// One frame's counts, and the triangles that they leave out.
struct Stats {
    counts: Counts,
    left_to_bevy: u64,
}

impl Stats {
    fn submitted(&self) -> u64 {
        self.counts.triangles + self.left_to_bevy
    }
}

pub fn run(mut options: StatsOptions) -> Result<()> {
    options.scene.settle()?;
    let stats = measure(&options.scene)?;
    if options.json {
        report::print_json(&format::json(&stats))
    } else {
        report::print(&format::table(&stats))
    }
}

fn measure(options: &SceneOptions) -> Result<Stats> {
    let mut look = options.look.for_numbers();
    // No count depends on the lighting model, and this one is the quickest to compile.
    look.settings.shading = Shading::Unlit;
    let Offscreen { mut studio, view } = Offscreen::with_look(options, look)?;
    let mut materials = studio
        .world_mut()
        .resource_mut::<Assets<StandardMaterial>>();
    for (_, material) in materials.iter_mut() {
        keep_only_coverage(material);
    }

    let mut left_to_bevy = 0;
    for (number, reason) in studio.left_to_bevy(&view)? {
        let mesh = &studio.meshes()[number];
        warn!(
            "{}: the mesh '{}' is left to Bevy, because {reason}",
            printable(&mesh.model),
            printable(&mesh.name)
        );
        left_to_bevy += mesh.asset(studio.world()).map_or(0, count_triangles);
    }
    Ok(Stats {
        counts: studio.ask(&view, ())?,
        left_to_bevy,
    })
}

/// As the pipeline would count them.
fn count_triangles(mesh: &Mesh) -> u64 {
    let corners = (mesh.indices()).map_or(mesh.count_vertices(), |indices| indices.len()) as u64;
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => corners / 3,
        PrimitiveTopology::TriangleStrip => corners.saturating_sub(2),
        PrimitiveTopology::LineList => corners / 2,
        PrimitiveTopology::LineStrip => corners.saturating_sub(1),
        PrimitiveTopology::PointList => corners,
    }
}
