//! "Why can't I see it?": for each mesh entity and camera, how many pixels it shows in, or the
//! [`Cause`], the measured numbers and the fix.
//!
//! The verdict is about the camera's real renderer, Bevy's or Glassbox's. Asking changes no pixel,
//! and nothing is measured until something asks.
//!
//! | To | Use |
//! | --- | --- |
//! | assert in a test that an entity is visible | [`Diagnose`] |
//! | have problems logged as warnings | [`LogProblems`] |
//! | ask from a system of a running app | [`Diagnoses`] |
//!
//! ```no_run
//! # use bevy::prelude::*;
//! use glassbox_diagnosis::Diagnose;
//!
//! # let (mut app, player) = (App::new(), Entity::PLACEHOLDER);
//! app.assert_visible(player);
//! ```

mod asking;
mod cause;
mod checks;
mod log;
mod verdict;
mod waiting;
mod words;

pub use asking::Diagnoses;
pub use cause::Cause;
pub use log::LogProblems;
pub use verdict::{Diagnosis, Finding, Verdict};
pub use waiting::Diagnose;
// For the inspector, whose numbers stand beside these sentences.
#[doc(hidden)]
pub use words::thousands;

use bevy::prelude::*;
use glassbox_render::internals::can_draw;

/// Answers [`Diagnoses`]. Needs `glassbox_probe::ProbePlugin`.
#[derive(Default)]
pub struct DiagnosisPlugin;

impl Plugin for DiagnosisPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Diagnoses>();
    }

    fn finish(&self, app: &mut App) {
        if can_draw(app) {
            app.init_resource::<checks::Memory>().add_systems(
                Last,
                (
                    checks::remember,
                    log::log_problems.run_if(resource_exists::<LogProblems>),
                    asking::advance.run_if(asking::is_in_use),
                )
                    .chain(),
            );
        }
    }
}
