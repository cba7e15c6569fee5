//! Verdicts for code that steps an app by hand.

use crate::{Cause, Diagnoses, Diagnosis, Finding, Verdict, asking::all_cameras, checks::Memory};
use bevy::{platform::time::Instant, prelude::*, render::renderer::RenderDevice};
use std::{sync::Arc, time::Duration};

/// How long a verdict waits for what is still loading or compiling.
const PATIENCE: Duration = Duration::from_secs(30);

/// Asks an app that is stepped by hand, such as a test's, and steps it until it has answered.
///
/// Each method waits for what is loading or compiling, for 30 seconds at most.
///
/// # Panics
///
/// If the app has no 3D renderer or no [`DiagnosisPlugin`](crate::DiagnosisPlugin), or has not
/// been through `App::finish`.
pub trait Diagnose {
    /// A verdict for every mesh entity, from one camera.
    fn diagnose(&mut self, camera: Entity) -> Arc<Diagnosis>;

    /// The verdict of the camera that shows `entity` best, or comes nearest to it. An entity with no
    /// mesh of its own, such as a scene's root, gets that of the best mesh below it.
    fn verdict(&mut self, entity: Entity) -> Verdict;

    /// Panics with the [verdict](Self::verdict) unless `entity` [is visible](Verdict::is_visible).
    #[track_caller]
    fn assert_visible(&mut self, entity: Entity) {
        let verdict = self.verdict(entity);
        assert!(verdict.is_visible(), "{verdict}");
    }
}

impl Diagnose for App {
    fn diagnose(&mut self, camera: Entity) -> Arc<Diagnosis> {
        settle(self, |app| {
            let diagnosis = ask(app, &[camera]).swap_remove(0);
            let is_pending = diagnosis.verdicts().iter().any(Verdict::is_pending);
            (!is_pending && !diagnosis.is_compiling, diagnosis)
        })
    }

    fn verdict(&mut self, entity: Entity) -> Verdict {
        settle(self, |app| {
            let world = app.world_mut();
            let mut cameras = world.query_filtered::<Entity, With<Camera3d>>();
            let cameras = all_cameras(cameras.iter(world));
            let diagnoses = ask(app, &cameras);
            let verdict = best(app.world(), entity, &diagnoses);
            let is_compiling = diagnoses.iter().any(|it| it.is_compiling);
            (!verdict.is_pending() && !is_compiling, verdict)
        })
    }
}

/// Gives the second of two settled answers in a row, as Bevy takes a frame to size its light clusters.
fn settle<T>(app: &mut App, mut answer: impl FnMut(&mut App) -> (bool, T)) -> T {
    assert!(
        app.world().contains_resource::<Memory>(),
        "a verdict needs a finished app with a 3D renderer and `GlassboxPlugins`"
    );
    let mut was_settled = false;
    let mut since = None;
    loop {
        let (is_settled, found) = answer(app);
        // The first answer includes the app's start.
        if (is_settled && was_settled)
            || since.get_or_insert_with(Instant::now).elapsed() > PATIENCE
        {
            return found;
        }
        was_settled = is_settled;
    }
}

fn ask(app: &mut App, cameras: &[Entity]) -> Vec<Arc<Diagnosis>> {
    let mut diagnoses = app.world_mut().resource_mut::<Diagnoses>();
    cameras
        .iter()
        .for_each(|&camera| diagnoses.ask_afresh(camera));
    let mut answers = vec![None; cameras.len()];
    while answers.iter().any(Option::is_none) {
        app.update();
        // A lost device shows as a frame that is never measured.
        let device = app.world().resource::<RenderDevice>();
        device.poll(wgpu::PollType::wait_indefinitely()).ok();
        let diagnoses = app.world().resource::<Diagnoses>();
        for (answer, &camera) in answers.iter_mut().zip(cameras) {
            if answer.is_none() && !diagnoses.is_busy(camera) {
                *answer = Some(diagnoses.latest(camera).cloned().unwrap_or_default());
            }
        }
    }
    answers.into_iter().flatten().collect()
}

fn best(world: &World, entity: Entity, diagnoses: &[Arc<Diagnosis>]) -> Verdict {
    let meshes = match world.get::<Mesh3d>(entity) {
        Some(_) => vec![entity],
        None => descendants(world, entity),
    };
    let verdicts = diagnoses
        .iter()
        .flat_map(|it| meshes.iter().filter_map(|&mesh| it.of(mesh)));
    // A camera that is off, or on other layers, has the least to say.
    let is_apt = |it: &Verdict| {
        !(it.findings.iter()).any(|it| matches!(it.cause, Cause::NoCamera | Cause::Layers))
    };
    let best = verdicts.max_by_key(|it| {
        (
            it.is_visible(),
            it.pixels,
            is_apt(it),
            it.problem().is_some(),
            it.cause(),
        )
    });
    best.cloned().unwrap_or_else(|| Verdict {
        findings: vec![Finding::problem(
            Cause::BadMesh,
            match world.entities().contains(entity) {
                true => "neither it nor anything below it has a `Mesh3d`.",
                false => "the entity does not exist.",
            },
            "Ask about an entity with a `Mesh3d`.",
        )],
        ..Verdict::blank(world, entity)
    })
}

/// `root` and everything below it.
fn descendants(world: &World, root: Entity) -> Vec<Entity> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&entity) = found.get(next) {
        let children = world.get::<Children>(entity).into_iter().flatten();
        found.extend(children.filter(|&&child| child != root));
        next += 1;
    }
    found
}
