//! Keeps the inspected camera's diagnosis fresh.

use super::subject::Subject;
use bevy::prelude::*;
use glassbox_diagnosis::Diagnoses;
use std::time::Duration;

/// A diagnosis costs about a frame, so the pause between two is at least this many.
const PAUSE_IN_FRAMES: u32 = 16;
const LEAST_PAUSE: Duration = Duration::from_millis(500);

/// The camera that was last asked, and how long ago it answered.
#[derive(Default)]
pub struct Rest {
    camera: Option<Entity>,
    time: Duration,
    frames: u32,
}

pub fn refresh(
    mut subject: ResMut<Subject>,
    diagnoses: Option<ResMut<Diagnoses>>,
    time: Res<Time<Real>>,
    mut rest: Local<Rest>,
) {
    let (Some(camera), Some(mut diagnoses)) = (subject.camera, diagnoses) else {
        *rest = default();
        return;
    };
    let is_new = rest.camera != Some(camera);
    if is_new || (rest.time >= LEAST_PAUSE && rest.frames >= PAUSE_IN_FRAMES) {
        diagnoses.ask(camera);
        *rest = Rest {
            camera: Some(camera),
            ..default()
        };
    } else if !diagnoses.is_busy(camera) {
        rest.time += time.delta();
        rest.frames += 1;
    }
    // What is there when the inspector opens may be of long ago.
    if subject.readings.diagnosis.is_some() || !diagnoses.is_busy(camera) {
        subject.readings.diagnosis = diagnoses.latest(camera).cloned();
    }
}
