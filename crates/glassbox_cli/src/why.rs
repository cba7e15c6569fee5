//! `glassbox why`: for each mesh, seen or why not.

use anyhow::Result;
use bevy::prelude::*;
use bevy_glassbox::{batch::scene::SceneMesh, diagnosis::Finding, prelude::*};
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
    let meshes = || {
        verdicts
            .iter()
            .map(|(number, verdict)| (*number, &studio.meshes()[*number], verdict))
    };

    for (_, mesh, verdict) in
        meshes().filter(|it| it.2.is_visible() && !asks_for_two_sides(studio.world(), it.1))
    {
        for finding in verdict
            .findings
            .iter()
            .filter(|it| it.cause == Cause::BackFacing)
        {
            warn!(
                "{}: the mesh '{}': {}",
                mesh.model, mesh.name, finding.detail
            );
        }
    }
    if options.json {
        report::print_json(&meshes().map(to_json).collect())
    } else {
        report::print(&table(&Vec::from_iter(meshes())))
    }
}

/// A glTF material can say so, and a game then draws both too. The other formats cannot.
fn asks_for_two_sides(world: &World, mesh: &SceneMesh) -> bool {
    let name = mesh.model.to_lowercase();
    let material = world.get::<MeshMaterial3d<StandardMaterial>>(mesh.entity);
    let material = material.and_then(|it| world.resource::<Assets<StandardMaterial>>().get(it));
    (name.ends_with(".gltf") || name.ends_with(".glb"))
        && material.is_some_and(|it| it.cull_mode.is_none())
}

type Judged<'a> = (usize, &'a SceneMesh, &'a Verdict);

fn to_json((number, mesh, verdict): Judged) -> Value {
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
        "entity": number,
        "name": mesh.name,
        "model": mesh.model,
        "pixels": verdict.pixels,
        "cause": first.map(|it| it.cause.name()),
        "problem": verdict.problem().is_some(),
        "detail": told.map(|it| &it.detail).or(verdict.unknown.as_ref()),
        "fix": told.map(|it| &it.fix),
        "findings": Value::from_iter(findings),
    })
}

fn table(meshes: &[Judged]) -> String {
    let heading = Row {
        label: "Mesh".into(),
        numbers: ["Pixels".into()],
        note: "Verdict".into(),
    };
    let rows = meshes.iter().map(|(number, mesh, verdict)| Row {
        label: format!("{number} {}", mesh.name.escape_debug()),
        numbers: [verdict.pixels.to_string()],
        note: match (verdict.finding(), verdict.problem()) {
            (Some(finding), Some(_)) => format!("{} !", finding.cause.name()),
            (Some(finding), None) => finding.cause.name().into(),
            (None, _) if verdict.pixels > 0 => "seen".into(),
            (None, _) => "not known".into(),
        },
    });
    let mut text = report::table(&Vec::from_iter([heading].into_iter().chain(rows)));
    for (number, mesh, verdict) in meshes.iter().filter(|it| !it.2.is_visible()) {
        text += &format!("\n{number} {}\n", mesh.name.escape_debug());
        for Finding {
            cause, detail, fix, ..
        } in &verdict.findings
        {
            text += &format!("  {cause}: {detail}\n  Fix: {fix}\n");
        }
        text.extend(
            verdict
                .unknown
                .iter()
                .map(|it| format!("  Not known: {it}\n")),
        );
    }
    let seen = meshes.iter().filter(|it| it.2.pixels > 0).count();
    let problems = meshes.iter().filter(|it| it.2.problem().is_some()).count();
    text + &format!(
        "\n{seen} of {} seen, {problems} with a problem\n",
        meshes.len()
    )
}
