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
    let Some(mut diagnoses) = diagnoses else {
        return;
    };
    if let Some(last) = rest.camera.take_if(|last| Some(*last) != subject.camera) {
        diagnoses.stop(last);
    }
    let Some(camera) = subject.camera else {
        return;
    };
    // An app's first frames have their meshes still loading, and often the camera not yet placed.
    let has_drawn = (subject.readings.counts).is_some_and(|counts| counts.triangles > 0);
    let is_rested = rest.time >= LEAST_PAUSE && rest.frames >= PAUSE_IN_FRAMES;
    if is_rested || (rest.camera.is_none() && has_drawn) {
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
    let is_answered = rest.camera.is_some() && !diagnoses.is_busy(camera);
    if subject.readings.diagnosis.is_some() || is_answered {
        subject.readings.diagnosis = diagnoses.latest(camera).cloned();
    }
}
