//! The loupe's place and switches, as a file has them.

use super::{State, view::View};
use crate::snapshot::{is_default, names::LookName};
use bevy::math::Vec2;
use glassbox_settings::storage::Finite;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, Debug, Default, Clone, PartialEq)]
#[serde(rename = "Loupe", default, deny_unknown_fields)]
pub struct KeptLoupe {
    /// From 0 to 1 across the picture. Without it the loupe closes in on the selected pixel.
    #[serde(skip_serializing_if = "is_default")]
    centre: Option<[Finite; 2]>,
    /// Points to a pixel. Zero is the whole picture.
    zoom: Finite,
    #[serde(skip_serializing_if = "is_default")]
    look: Option<LookName>,
    #[serde(skip_serializing_if = "is_default")]
    hide_edges: bool,
}

impl State {
    pub fn keep(&self) -> KeptLoupe {
        let (centre, scale) = self.view.aim();
        KeptLoupe {
            // A loupe that has not yet been shown has yet to follow the pixel.
            centre: (self.followed.is_some() || self.is_placed || scale > 0.0)
                .then(|| centre.to_array().map(Finite)),
            zoom: Finite(scale),
            look: self.look.map(LookName),
            hide_edges: self.hides_overlay,
        }
    }

    pub fn restore(&mut self, kept: &KeptLoupe) {
        let centre = kept.centre.map(|[x, y]| Vec2::new(x.0, y.0));
        *self = Self {
            view: View::aimed(centre.unwrap_or(Vec2::splat(0.5)), kept.zoom.0),
            look: kept.look.map(|name| name.0),
            hides_overlay: kept.hide_edges,
            is_placed: centre.is_some(),
            ..Self::default()
        };
    }
}
