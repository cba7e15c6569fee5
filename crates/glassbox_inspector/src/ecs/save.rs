//! Saves the camera's picture as a PNG, off the main thread.

use super::{
    draw::PanelState,
    still::{self, Progress},
    subject::Subject,
};
use crate::ui::{Saving, finished_look};
use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use glassbox_render::Glassbox;
use glassbox_settings::storage::write_whole;
use image::{DynamicImage, ImageFormat};
use std::{
    error::Error,
    io::Cursor,
    path::{Path, PathBuf},
};

pub enum Job {
    Reading(Entity, PathBuf),
    Writing(Task<Saving>),
}

pub fn save_picture(world: &mut World, mut job: Local<Option<Job>>) {
    let camera = world.resource::<Subject>().camera;
    let requests = &mut world.resource_mut::<PanelState>().into_inner().requests;
    let path = requests.save_picture.take();
    let saving;
    (*job, saving) = match (job.take(), camera.zip(path)) {
        (None, None) => return,
        (None, Some((camera, path))) => {
            let look = finished_look(world.get::<Glassbox>(camera).is_none());
            match still::start(world, camera, look) {
                Some(still) => (Some(Job::Reading(still, path)), Saving::Busy),
                None => (None, Saving::Failed("the camera draws nothing".into())),
            }
        }
        (Some(Job::Reading(still, path)), _) => match still::poll(world, still) {
            Progress::Done(pixels) => {
                let task = IoTaskPool::get().spawn(async move {
                    match write_png(&pixels.into(), &path) {
                        Ok(()) => Saving::Saved(path),
                        Err(why) => Saving::Failed(format!("{}: {why}", path.display())),
                    }
                });
                (Some(Job::Writing(task)), Saving::Busy)
            }
            Progress::Waiting if camera.is_some() => {
                (Some(Job::Reading(still, path)), Saving::Busy)
            }
            Progress::Waiting | Progress::Lost => {
                _ = world.try_despawn(still);
                warn!("{} was not saved: the camera went first.", path.display());
                (None, Saving::Failed("the camera is gone".into()))
            }
        },
        (Some(Job::Writing(mut task)), _) => match check_ready(&mut task) {
            Some(outcome) => (None, outcome),
            None => (Some(Job::Writing(task)), Saving::Busy),
        },
    };
    world.resource_mut::<Subject>().readings.saving = saving;
}

/// Whole or not at all.
pub fn write_png(pixels: &DynamicImage, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut png = Cursor::new(Vec::new());
    pixels.write_to(&mut png, ImageFormat::Png)?;
    Ok(write_whole(path, png.into_inner())?)
}
