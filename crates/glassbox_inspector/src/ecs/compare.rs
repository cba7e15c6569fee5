//! Takes one paused frame twice: with the camera's own renderer, and then with the other.

use super::{
    draw::PanelState,
    still::{self, Progress},
    subject::Subject,
};
use crate::{
    comparison::Comparison,
    ui::{ClockRequest, Comparing},
};
use bevy::{
    ecs::component::ComponentId,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use glassbox_probe::Look;
use glassbox_render::Glassbox;
use image::RgbaImage;
use std::sync::Arc;

pub struct Job {
    camera: Entity,
    step: Step,
}

enum Step {
    Own(Entity),
    Other(Entity, RgbaImage, Swap),
    Measuring(Task<Option<Comparison>>),
}

/// What was done to the camera to have the other renderer draw it.
enum Swap {
    Removed(Glassbox),
    /// `Glassbox`, and those of the stages' settings that it brought along.
    Added(Vec<ComponentId>),
}

impl Swap {
    fn make(mut camera: EntityWorldMut) -> Self {
        if let Some(glassbox) = camera.take::<Glassbox>() {
            return Self::Removed(glassbox);
        }
        let before = camera.archetype().components().to_vec();
        camera.insert(Glassbox::default());
        let after = camera.archetype().components().iter().copied();
        Self::Added(after.filter(|id| !before.contains(id)).collect())
    }

    fn revert(self, world: &mut World, camera: Entity) {
        match (self, world.get_entity_mut(camera)) {
            (Self::Removed(glassbox), Ok(mut camera)) => _ = camera.insert(glassbox),
            (Self::Added(components), Ok(mut camera)) => _ = camera.remove_by_ids(&components),
            (_, Err(_)) => {}
        }
    }
}

pub fn compare(world: &mut World, mut job: Local<Option<Job>>) {
    let inspected = world.resource::<Subject>().camera;
    let asked = std::mem::take(&mut world.resource_mut::<PanelState>().requests.compare);
    let (camera, outcome) = match (job.take(), inspected) {
        (Some(job), _) if Some(job.camera) != inspected => return abandon(world, job),
        (Some(Job { camera, step }), _) => (camera, advance(world, camera, step)),
        (None, Some(camera)) if asked => {
            world.resource_mut::<Subject>().clock_request = Some(ClockRequest::Pause);
            let still = still::start(world, camera, Look::Presented);
            (camera, still.map(Step::Own).ok_or(NO_PICTURE))
        }
        (None, _) => return,
    };
    world.resource_mut::<Subject>().readings.comparing = match outcome {
        Ok(step) => {
            *job = Some(Job { camera, step });
            Comparing::Busy
        }
        Err(end) => end,
    };
}

const NO_PICTURE: Comparing = Comparing::Failed("The camera drew no picture.");

/// The next step, or how the job ended.
fn advance(world: &mut World, camera: Entity, step: Step) -> Result<Step, Comparing> {
    match step {
        Step::Own(still) => match still::poll(world, still) {
            Progress::Waiting => Ok(step),
            Progress::Lost => Err(NO_PICTURE),
            Progress::Done(own) => {
                let still = still::start(world, camera, Look::Presented).ok_or(NO_PICTURE)?;
                let swap = Swap::make(world.entity_mut(camera));
                Ok(Step::Other(still, own, swap))
            }
        },
        Step::Other(still, own, swap) => {
            let other = match still::poll(world, still) {
                Progress::Waiting => return Ok(Step::Other(still, own, swap)),
                Progress::Lost => Err(NO_PICTURE),
                Progress::Done(other) => Ok(other),
            };
            let own_is_glassbox = matches!(swap, Swap::Removed(_));
            swap.revert(world, camera);
            let other = other?;
            let task = AsyncComputeTaskPool::get().spawn(async move {
                match own_is_glassbox {
                    true => Comparison::new(own, other),
                    false => Comparison::new(other, own),
                }
            });
            Ok(Step::Measuring(task))
        }
        Step::Measuring(mut task) => match check_ready(&mut task) {
            None => Ok(Step::Measuring(task)),
            Some(Some(comparison)) => Err(Comparing::Done(Arc::new(comparison))),
            Some(None) => Err(Comparing::Failed("The picture changed size meanwhile.")),
        },
    }
}

fn abandon(world: &mut World, job: Job) {
    match job.step {
        Step::Own(still) => _ = world.try_despawn(still),
        Step::Other(still, _, swap) => {
            _ = world.try_despawn(still);
            swap.revert(world, job.camera);
        }
        Step::Measuring(_) => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glassbox_render::Shading;

    #[test]
    fn swapping_the_renderer_and_back_leaves_the_camera_as_it_was() {
        let mut world = World::new();
        let plain = world.spawn(Shading::Lambert).id();
        let ours = world.spawn(Glassbox::default()).id();
        for camera in [plain, ours] {
            let before = world.entity(camera).archetype().id();
            let swap = Swap::make(world.entity_mut(camera));
            assert_eq!(world.entity(camera).contains::<Glassbox>(), camera == plain);
            swap.revert(&mut world, camera);
            assert_eq!(world.entity(camera).archetype().id(), before);
        }
    }
}
