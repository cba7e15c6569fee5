//! `glassbox stats`: what became of the triangles, stage by stage.

mod format;

use anyhow::Result;
use bevy::{ecs::entity::EntityHashMap, mesh::PrimitiveTopology, prelude::*};
use bevy_glassbox::prelude::*;
use clap::Args;

use crate::{offscreen::Offscreen, options::SceneOptions, report, scene::keep_only_culling};

pub const EXAMPLES: &str = "\
Examples:
  The whole model, framed:
    glassbox stats helmet.glb
  How many triangles face away from this eye:
    glassbox stats bunny.obj --cull=back --eye=0,0,3 --json

Every triangle has one fate, so the fates add up to the number submitted. A point or a line counts
as the two triangles that draw it. Blended and masked surfaces count as opaque. The triangles of a
mesh that only Bevy can draw, such as a skinned one, have the fate left_to_bevy; a warning says why.";

#[derive(Args)]
pub struct StatsOptions {
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub scene: SceneOptions,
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

pub fn run(options: &StatsOptions) -> Result<()> {
    let stats = measure(&options.scene)?;
    if options.json {
        report::print_json(&format::json(&stats))
    } else {
        report::print(&format::table(&stats))
    }
}

fn measure(options: &SceneOptions) -> Result<Stats> {
    let mut offscreen = Offscreen::new(options)?;
    let world = offscreen.app.world_mut();
    let samples = options.look.samples().unwrap_or(Msaa::Off);
    // No count depends on the lighting model, and this one is the quickest to compile.
    (world.entity_mut(offscreen.camera)).insert((samples, Shading::Unlit));
    for (_, material) in world.resource_mut::<Assets<StandardMaterial>>().iter_mut() {
        keep_only_culling(material);
    }
    let triangles: EntityHashMap<u64> = (offscreen.scene.meshes.iter())
        .map(|mesh| (mesh.entity, mesh.asset(world).map_or(0, count_triangles)))
        .collect();
    offscreen.app.complete_frame()?;

    let mut left_to_bevy = 0;
    for (mesh, reason) in offscreen.left_to_bevy()? {
        warn!(
            "{}: the mesh '{}' is left to Bevy, because {reason}",
            mesh.model, mesh.name
        );
        left_to_bevy += triangles[&mesh.entity];
    }
    let counts = offscreen.ask()?;
    Ok(Stats {
        counts,
        left_to_bevy,
    })
}

/// As the pipeline would count them.
fn count_triangles(mesh: &Mesh) -> u64 {
    let corners = (mesh.indices()).map_or(mesh.count_vertices(), |indices| indices.len()) as u64;
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => corners / 3,
        PrimitiveTopology::TriangleStrip => corners.saturating_sub(2),
        PrimitiveTopology::LineList => 2 * (corners / 2),
        PrimitiveTopology::LineStrip => 2 * corners.saturating_sub(1),
        PrimitiveTopology::PointList => 2 * corners,
    }
}
