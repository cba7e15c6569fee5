//! `glassbox why`: for each mesh, seen or why not.

use anyhow::Result;
use bevy::prelude::*;
use bevy_glassbox::{
    batch::{printable, scene::SceneMesh},
    diagnosis::Finding,
    formats::Format,
    prelude::*,
};
use clap::Args;
use serde_json::{Value, json};

use crate::{
    offscreen::Offscreen,
    options::SceneOptions,
    report::{self, Row},
};

pub const EXAMPLES: &str = "\
Examples:
  Every mesh of a model, framed:
    glassbox why level.glb
  What a game that culls back faces would show from this eye, for a script:
    glassbox why part.obj --cull=back --eye=0,0,3 --json

Meshes have the numbers that `glassbox render --show=entity` gives them. A cause marked with ! looks
like a mistake; being off screen or behind something is only a state. OBJ, STL and PLY are drawn
two-sided, and a warning says where a game would cull what shows. The exit status is 0 whatever is found.";

#[derive(Args)]
pub struct WhyOptions {
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(mut options: WhyOptions) -> Result<()> {
    options.scene.settle()?;
    let look = options.scene.look.for_numbers();
    let Offscreen { mut studio, view } = Offscreen::with_look(&options.scene, look)?;
    let verdicts = studio.verdicts(&view)?;
    let judged = Vec::from_iter(verdicts.iter().map(|&(number, ref verdict)| Judged {
        number,
        mesh: &studio.meshes()[number],
        verdict,
    }));
    for one in &judged {
        warn_of_back_faces(studio.world(), one);
    }
    if options.json {
        report::print_json(&judged.iter().map(to_json).collect())
    } else {
        report::print(&table(&judged))
    }
}

struct Judged<'a> {
    number: usize,
    mesh: &'a SceneMesh,
    verdict: &'a Verdict,
}

impl Judged<'_> {
    fn label(&self) -> String {
        format!("{} {}", self.number, printable(&self.mesh.name))
    }
}

/// They show here, and a game would cull them.
fn warn_of_back_faces(world: &World, Judged { mesh, verdict, .. }: &Judged) {
    if !verdict.is_visible() || asks_for_two_sides(world, mesh) {
        return;
    }
    for Finding { cause, detail, .. } in &verdict.findings {
        if *cause == Cause::BackFacing {
            warn!(
                "{}: the mesh '{}': {detail}",
                printable(&mesh.model),
                printable(&mesh.name)
            );
        }
    }
}

/// A glTF material can say so, and a game then draws both too. The other formats cannot.
fn asks_for_two_sides(world: &World, mesh: &SceneMesh) -> bool {
    let material = world.get::<MeshMaterial3d<StandardMaterial>>(mesh.entity);
    let material = material.and_then(|it| world.resource::<Assets<StandardMaterial>>().get(it));
    matches!(Format::of(mesh.model.as_ref()), Some(Format::Gltf))
        && material.is_some_and(|it| it.cull_mode.is_none())
}

fn to_json(judged: &Judged) -> Value {
    let verdict = judged.verdict;
    let first = verdict.finding();
    let findings = verdict.findings.iter().map(|finding| {
        json!({
            "cause": finding.cause.name(),
            "stage": finding.cause.stage().to_lowercase(),
            "problem": finding.is_problem,
            "detail": finding.detail,
            "fix": finding.fix,
        })
    });
    // A mesh that is seen may still have something worth saying.
    let told = first.or(verdict.findings.first());
    json!({
        "entity": judged.number,
        "name": judged.mesh.name,
        "model": judged.mesh.model,
        "pixels": verdict.pixels,
        "cause": first.map(|it| it.cause.name()),
        "problem": verdict.problem().is_some(),
        "detail": told.map(|it| &it.detail).or(verdict.unknown.as_ref()),
        "fix": told.map(|it| &it.fix),
        "findings": Value::from_iter(findings),
    })
}

fn table(all: &[Judged]) -> String {
    let mut rows = vec![Row::heading("Mesh", ["Pixels"], "Verdict")];
    rows.extend(all.iter().map(|judged| Row {
        label: judged.label(),
        numbers: [judged.verdict.pixels.to_string()],
        note: in_brief(judged.verdict),
    }));
    let mut text = report::table(&rows);
    for judged in all.iter().filter(|it| !it.verdict.is_visible()) {
        text += &format!("\n{}\n", judged.label());
        for it in &judged.verdict.findings {
            text += &format!(
                "  {}: {}\n  Fix: {}\n",
                it.cause,
                printable(&it.detail),
                printable(&it.fix)
            );
        }
        if let Some(unknown) = &judged.verdict.unknown {
            text += &format!("  Not known: {unknown}\n");
        }
    }
    let verdicts = || all.iter().map(|judged| judged.verdict);
    let seen = verdicts().filter(|it| it.pixels > 0).count();
    let problems = verdicts().filter_map(Verdict::problem).count();
    let count = all.len();
    format!("{text}\n{seen} of {count} seen, {problems} with a problem\n")
}

fn in_brief(verdict: &Verdict) -> String {
    match (verdict.finding(), verdict.problem()) {
        (Some(finding), Some(_)) => format!("{} !", finding.cause.name()),
        (Some(finding), None) => finding.cause.name().into(),
        (None, _) if verdict.pixels > 0 => "seen".into(),
        (None, _) => "not known".into(),
    }
}
