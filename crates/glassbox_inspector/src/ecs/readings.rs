//! Gathers the numbers that the panels show.

use super::subject::Subject;
use bevy::{
    core_pipeline::{oit::OrderIndependentTransparencySettings, prepass::DeferredPrepass},
    ecs::query::QueryData,
    pbr::ScreenSpaceAmbientOcclusion,
    prelude::*,
    render::camera::TemporalJitter,
};
use glassbox_probe::{Counts, Probe};
use std::time::Duration;

/// The frame time is a mean over this long, so that it holds still enough to be read.
const FRAME_TIME_WINDOW: Duration = Duration::from_millis(400);

#[derive(QueryData)]
pub struct Readable {
    camera: &'static Camera,
    counts: Option<&'static Probe<Counts>>,
    deferred: Has<DeferredPrepass>,
    order_independent: Has<OrderIndependentTransparencySettings>,
    ambient_occlusion: Has<ScreenSpaceAmbientOcclusion>,
    jittered: Has<TemporalJitter>,
}

#[derive(Default)]
pub struct RecentFrames {
    count: u32,
    total: Duration,
}

pub fn read(
    mut subject: ResMut<Subject>,
    cameras: Query<Readable>,
    time: Res<Time<Real>>,
    mut recent: Local<RecentFrames>,
) {
    let Some(camera) = subject.camera.and_then(|camera| cameras.get(camera).ok()) else {
        *recent = default();
        return;
    };
    let readings = &mut subject.readings;
    readings.size = camera.camera.physical_viewport_size().unwrap_or_default();
    readings.inactive = !camera.camera.is_active;
    // The last answer stands in when the app takes answers out of a probe of its own.
    let probe = camera.counts.filter(|_| !readings.inactive);
    readings.counts = probe.and_then(|probe| probe.answer().copied().or(readings.counts));
    // With more samples, Bevy switches these off or panics.
    readings.needs_one_sample = [
        (camera.deferred, "Deferred rendering"),
        (camera.order_independent, "Order-independent transparency"),
        (camera.ambient_occlusion, "Ambient occlusion"),
        (camera.jittered, "Temporal anti-aliasing"),
    ]
    .into_iter()
    .find_map(|(used, feature)| used.then_some(feature));

    recent.count += 1;
    recent.total += time.delta();
    if recent.total >= FRAME_TIME_WINDOW {
        readings.frame_time = Some(recent.total / recent.count);
        *recent = default();
    }
}
