//! The numbers that feed the four matrices, as controls that more than one panel shows.

mod fields;
pub mod lens;
pub mod steps;
#[cfg(test)]
mod tests;
pub mod transform;
pub mod viewport;

pub use fields::{part, slider, vector};

use super::{
    Inspected,
    widgets::{self, Alternative},
};
use crate::settings::CameraSettings;
use bevy_egui::egui::Ui;
use glassbox_spaces::Convention;

/// Chooses how clip, NDC and window values are written.
pub fn convention(ui: &mut Ui, settings: &mut CameraSettings) {
    let alternatives: [Alternative<_>; 3] = Convention::ALL.map(|convention| {
        let tooltip = match convention {
            Convention::Bevy => {
                "Write the numbers as the GPU gets them here: depth runs from 1 at the near plane \
                 to 0 at the far one, and y down the window."
            }
            Convention::OpenGl => {
                "Write the numbers as OpenGL would: NDC z runs from -1 to 1, and y up the window. \
                 The picture stays the same."
            }
            Convention::Direct3d => {
                "Write the numbers as Direct3D would: depth runs from 0 to 1, and y down the \
                 window. The picture stays the same."
            }
        };
        (convention, convention.name(), tooltip)
    });
    if let Some(chosen) = widgets::segments(ui, settings.convention, &alternatives) {
        (settings.convention, settings.window_y) = (chosen, chosen.window_y());
    }
}

/// How far a position moves for each point dragged, in a thing of this radius.
pub fn speed_for(radius: f32) -> f32 {
    0.005 * if radius.is_normal() { radius } else { 1.0 }
}

/// The depth of the middle of what the camera looks at, and that thing's radius.
fn subject(inspected: &Inspected) -> (f32, f32) {
    let Some((focus, chain)) = inspected.readings.focus.zip(inspected.chain) else {
        return (5.0, 2.0);
    };
    let depth = -chain.view_from_world.transform_point3(focus.centre).z;
    (depth.max(0.5 * focus.radius), focus.radius)
}
