//! Pauses and steps the app's virtual time, and gives it back on closing.

use super::subject::Subject;
use crate::{Inspector, ui::ClockRequest};
use bevy::prelude::*;
use std::time::Duration;

const STEP: Duration = Duration::from_micros(16_667);

/// As the toolbar's button does, from the next frame on.
pub fn hold(world: &mut World, paused: bool) {
    world.resource_mut::<Subject>().clock_request = Some(match paused {
        true => ClockRequest::Pause,
        false => ClockRequest::Resume,
    });
}

pub fn control(
    inspector: Res<Inspector>,
    mut subject: ResMut<Subject>,
    mut clock: ResMut<Time<Virtual>>,
    mut time: ResMut<Time>,
    mut app_had_paused: Local<Option<bool>>,
) {
    let request = subject.clock_request.take();
    let paused = if inspector.open {
        request.map(|request| {
            app_had_paused.get_or_insert(clock.is_paused());
            request != ClockRequest::Resume
        })
    } else {
        app_had_paused.take()
    };
    match paused {
        Some(true) => clock.pause(),
        Some(false) => clock.unpause(),
        None => {}
    }
    // A clock that was running has already made its step in this frame.
    if request == Some(ClockRequest::Step) && clock.delta().is_zero() {
        clock.advance_by(STEP);
        *time = clock.as_generic();
    }
    subject.readings.paused = clock.is_paused();
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::time::TimePlugin;

    #[test]
    fn a_paused_clock_steps_once_and_runs_again_on_closing() {
        let mut app = App::new();
        app.add_plugins(TimePlugin)
            .init_resource::<Subject>()
            .init_resource::<Inspector>()
            .add_systems(PreUpdate, control);
        let mut frame = |open, request| {
            app.world_mut().resource_mut::<Inspector>().open = open;
            app.world_mut().resource_mut::<Subject>().clock_request = request;
            app.update();
            let paused = app.world().resource::<Time<Virtual>>().is_paused();
            (paused, app.world().resource::<Time>().delta())
        };

        assert!(frame(true, Some(ClockRequest::Pause)).0);
        assert_eq!(frame(true, Some(ClockRequest::Step)), (true, STEP));
        assert_eq!(frame(true, None), (true, Duration::ZERO));
        assert!(!frame(false, None).0);
    }
}
