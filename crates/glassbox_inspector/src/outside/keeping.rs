//! The outside view's standpoint and switches, as a file has them.

use super::{OutsideState, orbit::Orbit, progress::Progress, slider::Slider, switches::Switches};
use crate::{
    Stage,
    snapshot::{is_default, names::OutsideLookName},
};
use bevy::math::{DVec2, DVec3};
use glassbox_settings::storage::Finite;
use serde::{Deserialize, Serialize};

/// What is left out follows the stage and the space.
#[derive(Serialize, Deserialize, Debug, Default, Clone, PartialEq)]
#[serde(rename = "Outside", default, deny_unknown_fields)]
pub struct KeptOutside {
    /// Yaw and pitch from the space's usual standpoint, in degrees.
    pub turn: [Finite; 2],
    /// The natural logarithm of the magnification.
    zoom: Finite,
    pan: [Finite; 3],
    /// Where the slider rests, if that is between two spaces: 0 is model space, and 6 the window.
    #[serde(skip_serializing_if = "is_default")]
    between: Option<Finite>,
    #[serde(skip_serializing_if = "is_default")]
    look: Option<OutsideLookName>,
    #[serde(skip_serializing_if = "is_default")]
    cut_away: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    survivors: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    guides: Option<bool>,
}

impl OutsideState {
    pub fn keep(&self) -> KeptOutside {
        let (orbit, switches) = (&self.orbit, &self.switches);
        let single = |number: f64| Finite(number as f32);
        KeptOutside {
            turn: orbit.turn.to_array().map(f64::to_degrees).map(single),
            zoom: single(orbit.zoom),
            pan: orbit.target.to_array().map(single),
            between: self.slider.between().map(|progress| Finite(progress.0)),
            look: switches.look.map(OutsideLookName),
            cut_away: switches.cut_to_volume,
            survivors: switches.survivors_only,
            guides: switches.guides,
        }
    }

    pub fn restore(&mut self, kept: &KeptOutside, stage: Stage) {
        let double = |number: Finite| f64::from(number.0);
        self.orbit = Orbit::default();
        self.orbit.turn = DVec2::from(kept.turn.map(double).map(f64::to_radians));
        self.orbit.target = DVec3::from(kept.pan.map(double));
        self.orbit.zoom_by(double(kept.zoom));
        let between = (kept.between).map(|at| Progress(at.0.clamp(0.0, Progress::END)));
        self.slider = between.map_or_else(Slider::default, Slider::resting_at);
        self.switches = Switches {
            stage,
            look: kept.look.map(|name| name.0),
            cut_to_volume: kept.cut_away,
            survivors_only: kept.survivors,
            guides: kept.guides,
        };
    }
}
