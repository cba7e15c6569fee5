//! Logs each problem once.

use crate::{Cause, Diagnoses, asking::all_cameras, words};
use bevy::{platform::collections::HashSet, prelude::*};
use std::time::Duration;

/// Insert this resource to have every camera diagnosed now and then, and each problem logged as a
/// warning. It needs no egui.
///
/// A problem is logged once it has been found twice in a row, and again only if it goes and returns.
#[derive(Resource, Debug, Clone, Copy)]
pub struct LogProblems {
    /// The pause between one diagnosis and the next: a second by default.
    pub every: Duration,
}

impl Default for LogProblems {
    fn default() -> Self {
        Self {
            every: Duration::from_secs(1),
        }
    }
}

/// One round logs no more than this. The rest are counted.
const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub(crate) struct Rounds {
    /// The cameras of the round that is under way.
    asked: Vec<Entity>,
    next_at: Duration,
    suspected: HashSet<(Entity, Cause)>,
    logged: HashSet<(Entity, Cause)>,
}

pub(crate) fn log_problems(
    (settings, time): (Res<LogProblems>, Res<Time<Real>>),
    cameras: Query<Entity, With<Camera3d>>,
    names: Query<NameOrEntity>,
    mut diagnoses: ResMut<Diagnoses>,
    mut rounds: Local<Rounds>,
) {
    if rounds.asked.is_empty() {
        if time.elapsed() >= rounds.next_at {
            rounds.asked = all_cameras(cameras);
            rounds
                .asked
                .iter()
                .for_each(|&camera| diagnoses.ask(camera));
        }
        return;
    }
    if rounds.asked.iter().any(|&camera| diagnoses.is_busy(camera)) {
        return;
    }
    rounds.next_at = time.elapsed().saturating_add(settings.every);

    let (mut found, mut new) = (HashSet::new(), 0);
    for camera in std::mem::take(&mut rounds.asked) {
        let from = names
            .get(camera)
            .map(|name| format!("From camera {name}: "));
        for verdict in diagnoses.latest(camera).iter().flat_map(|it| it.problems()) {
            let Some(key) = verdict.problem().map(|it| (verdict.entity, it.cause)) else {
                continue;
            };
            found.insert(key);
            if rounds.suspected.contains(&key) && rounds.logged.insert(key) {
                new += 1;
                if new <= MOST_WARNINGS {
                    warn!("{}{verdict}", from.as_deref().unwrap_or_default());
                }
            }
        }
    }
    if new > MOST_WARNINGS {
        let more = words::count((new - MOST_WARNINGS) as u32, "more problem");
        warn!("{more} not shown; the inspector lists them all");
    }
    rounds.logged.retain(|key| found.contains(key));
    rounds.suspected = found;
}
