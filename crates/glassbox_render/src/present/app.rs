//! The settings of the present stage that act on the app, not on the picture.

use crate::{ColorFormat, Glassbox, Present};
use bevy::{camera::Hdr, platform::time::Instant, prelude::*};
use std::time::Duration;

/// On a camera whose `Hdr` is there only for [`ColorFormat::Float`].
#[derive(Component)]
pub(crate) struct LentHdr;

pub(crate) fn lend_hdr(
    mut commands: Commands,
    cameras: Query<
        (
            Entity,
            Option<&Present>,
            Has<Glassbox>,
            Has<Hdr>,
            Has<LentHdr>,
        ),
        With<Camera3d>,
    >,
) {
    for (camera, present, has_glassbox, has_hdr, is_lent) in &cameras {
        let wants_float =
            has_glassbox && present.is_some_and(|present| present.format == ColorFormat::Float);
        if wants_float && !has_hdr {
            commands.entity(camera).try_insert((Hdr, LentHdr));
        } else if is_lent && !wants_float {
            commands.entity(camera).try_remove::<(Hdr, LentHdr)>();
        }
    }
}

pub(crate) fn cap_frame_rate(
    cameras: Query<(&Camera, &Present), With<Glassbox>>,
    mut last: Local<Option<Instant>>,
) {
    let caps = (cameras.iter())
        .filter_map(|(camera, present)| present.frame_rate_cap.filter(|_| camera.is_active));
    *last = caps.min().map(|cap| {
        let now = Instant::now();
        // From the last deadline rather than from waking, so that oversleeping does not add up.
        let deadline = last.map_or(now, |last| {
            now.max(last + Duration::from_secs(1) / cap.max(1))
        });
        std::thread::sleep(deadline - now);
        deadline
    });
}
