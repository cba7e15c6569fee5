//! Takes a question through its steps: measured in one frame, then judged over as many as it needs.

use crate::{
    Diagnosis,
    checks::{Judge, Memory, Viewpoint},
};
use bevy::{
    ecs::entity::EntityHashMap, platform::time::Instant, prelude::*, tasks::AsyncComputeTaskPool,
};
use glassbox_probe::{Probe, Tally};
use glassbox_render::internals::Listed;
use std::{sync::Arc, time::Duration};

/// Stands for the camera in an app that has none.
pub(crate) const NO_CAMERA: Entity = Entity::PLACEHOLDER;

/// How many entities are judged in one frame, by all cameras together.
const ENTITIES_PER_FRAME: usize = 1024;

/// A camera stays listed for this long after its last question, as the next may follow.
const LINGER: Duration = Duration::from_secs(5);

/// A frame that has not been measured in this long is given up, and the entities alone are judged.
const PATIENCE: Duration = Duration::from_secs(20);
/// But not before this many frames, however slow they are.
const LEAST_FRAMES: u32 = 60;

/// Questions to cameras, and their latest answers.
///
/// ```
/// # use bevy::prelude::*;
/// # use glassbox_diagnosis::Diagnoses;
/// fn report(camera: Single<Entity, With<Camera3d>>, mut diagnoses: ResMut<Diagnoses>) {
///     diagnoses.ask(*camera);
///     if let Some(diagnosis) = diagnoses.latest(*camera) {
///         info!("{} problems", diagnosis.problems().len());
///     }
/// }
/// ```
#[derive(Resource, Default)]
pub struct Diagnoses {
    jobs: EntityHashMap<Job>,
    latest: EntityHashMap<Arc<Diagnosis>>,
    /// The cameras that have our probe, and when each was last measured; `None` once it is stopped.
    probed: EntityHashMap<Option<Instant>>,
    questions: u32,
}

enum Job {
    Asked,
    Measuring { number: u32, frames: u32 },
    Judging(Box<Judge>),
}

impl Diagnoses {
    /// Has a coming frame of a `Camera3d` diagnosed, unless one is under way. The answer takes a
    /// few frames, and one more for each 1,000 mesh entities.
    pub fn ask(&mut self, camera: Entity) {
        self.jobs.entry(camera).or_insert(Job::Asked);
    }

    /// Whether a question to `camera` has yet to be answered.
    pub fn is_busy(&self, camera: Entity) -> bool {
        self.jobs.contains_key(&camera)
    }

    /// The last answer for `camera`.
    pub fn latest(&self, camera: Entity) -> Option<&Arc<Diagnosis>> {
        self.latest.get(&camera)
    }

    /// Drops any question to `camera`, and stops following its meshes now rather than in a few seconds.
    pub fn stop(&mut self, camera: Entity) {
        self.jobs.remove(&camera);
        self.probed.entry(camera).and_modify(|since| *since = None);
    }

    /// Drops a question that is under way, whose frame may be out of date.
    pub(crate) fn ask_afresh(&mut self, camera: Entity) {
        self.jobs.insert(camera, Job::Asked);
    }

    fn step(&mut self, world: &mut World, camera: Entity, job: Job, budget: usize) -> Option<Job> {
        let judging = |world: &mut World, tally| {
            Some(Job::Judging(Box::new(Judge::new(world, camera, tally))))
        };
        match job {
            Job::Asked | Job::Measuring { .. } if !Viewpoint::draws(world, camera) => {
                judging(world, None)
            }
            Job::Asked => {
                self.questions = self.questions.wrapping_add(1);
                self.probed.insert(camera, Some(Instant::now()));
                let number = self.questions;
                world
                    .entity_mut(camera)
                    .insert((Listed, Probe::<Tally>::new(number)));
                Some(Job::Measuring { number, frames: 0 })
            }
            Job::Measuring { number, frames } => {
                let since = self.probed.get(&camera).copied().flatten();
                let is_recent = since.is_some_and(|it| it.elapsed() < PATIENCE);
                let tally = world
                    .get_mut::<Probe<Tally>>(camera)
                    .and_then(|mut probe| probe.take());
                match tally.filter(|tally| tally.number == number) {
                    None if frames < LEAST_FRAMES || is_recent => Some(Job::Measuring {
                        number,
                        frames: frames + 1,
                    }),
                    tally => judging(world, tally),
                }
            }
            Job::Judging(mut judge) => {
                let done = world.resource_scope(|world, mut memory: Mut<Memory>| {
                    judge.go_on(world, &mut memory, budget)
                });
                let Some(diagnosis) = done else {
                    return Some(Job::Judging(judge));
                };
                self.probed
                    .entry(camera)
                    .and_modify(|since| *since = Some(Instant::now()));
                // Freeing the words of a large scene would take a noticeable part of a frame.
                let old = self.latest.insert(camera, Arc::new(diagnosis));
                AsyncComputeTaskPool::get()
                    .spawn(async move { drop((old, judge)) })
                    .detach();
                None
            }
        }
    }
}

pub(crate) fn is_in_use(diagnoses: Res<Diagnoses>) -> bool {
    !diagnoses.jobs.is_empty() || !diagnoses.probed.is_empty()
}

pub(crate) fn advance(world: &mut World) {
    world.resource_scope(|world, mut diagnoses: Mut<Diagnoses>| {
        (diagnoses.latest)
            .retain(|&camera, _| camera == NO_CAMERA || world.entities().contains(camera));
        let share = ENTITIES_PER_FRAME.div_ceil(diagnoses.jobs.len().max(1));
        for (camera, job) in std::mem::take(&mut diagnoses.jobs) {
            let next = diagnoses.step(world, camera, job, share);
            diagnoses.jobs.extend(next.map(|job| (camera, job)));
        }

        let Diagnoses { jobs, probed, .. } = &mut *diagnoses;
        probed.retain(|&camera, since| {
            let stays = jobs.contains_key(&camera) || since.is_some_and(|it| it.elapsed() < LINGER);
            if !stays && let Ok(mut camera) = world.get_entity_mut(camera) {
                camera.remove::<(Listed, Probe<Tally>)>();
            }
            stays
        });
    });
}

/// Every `Camera3d`, or [`NO_CAMERA`] if there is none.
pub(crate) fn all_cameras(cameras: impl IntoIterator<Item = Entity>) -> Vec<Entity> {
    let mut cameras = Vec::from_iter(cameras);
    cameras.sort_by_key(|camera| camera.index_u32());
    cameras.extend(cameras.is_empty().then_some(NO_CAMERA));
    cameras
}
