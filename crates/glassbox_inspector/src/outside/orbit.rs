//! The camera that looks at display space.

use super::{
    morph::{FIT, Morph},
    progress::Progress,
};
use bevy::math::{DMat4, DQuat, DVec2, DVec3, EulerRot};
use bevy_egui::egui::{CursorIcon, PointerButton, Response, Ui};
use glassbox_spaces::Space;
use std::f64::consts::FRAC_PI_2;

/// Narrow, so that the view's own perspective is not mistaken for the subject's.
const FIELD_OF_VIEW: f64 = 0.42;
const RADIANS_PER_POINT: f64 = 0.008;
const ZOOM_PER_POINT: f64 = 0.004;

/// The user's departure from the standpoint that suits each space.
#[derive(Default)]
pub struct Orbit {
    /// Yaw and pitch.
    pub turn: DVec2,
    /// The logarithm of the magnification.
    pub zoom: f64,
    pub target: DVec3,
    /// In heights of the picture. It moves the target once the standpoint is known.
    pending_pan: DVec2,
}

impl Orbit {
    pub fn steer(&mut self, ui: &Ui, picture: &Response) {
        if picture.double_clicked() {
            *self = Self::default();
        }
        let drag = DVec2::new(picture.drag_delta().x.into(), picture.drag_delta().y.into());
        if picture.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            self.turn -= drag * RADIANS_PER_POINT;
        } else {
            self.pending_pan += drag / f64::from(picture.rect.height().max(1.0));
        }
        if picture.dragged() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else if picture.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        if picture.hovered() {
            // Taken, so that the panel does not scroll as well.
            let wheel = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta).y);
            let pinch = ui.input(|input| input.zoom_delta()).ln();
            self.zoom_by(f64::from(wheel) * ZOOM_PER_POINT + f64::from(pinch));
        }
    }

    pub fn zoom_by(&mut self, logarithm: f64) {
        self.zoom = (self.zoom + logarithm).clamp(-3.0, 7.0);
    }

    pub fn clip_from_display(&mut self, morph: &Morph, progress: Progress, aspect: f64) -> DMat4 {
        let (before, after) = progress.between();
        let [from, to] = [before, after].map(|space| Standpoint::of(space, morph));
        let amount = progress.towards(after);
        let angles = from.angles.lerp(to.angles, amount);
        let extent = from.extent.lerp(to.extent, amount);

        self.turn.y = self
            .turn
            .y
            .clamp(-FRAC_PI_2 - angles.y, FRAC_PI_2 - angles.y);
        let angles = angles + self.turn;
        let rotation = DQuat::from_euler(EulerRot::YXZ, angles.x, angles.y, 0.0);

        let half_height = extent.y.max(extent.x / aspect) / self.zoom.exp();
        let pan = std::mem::take(&mut self.pending_pan) * 2.0 * half_height;
        self.target += rotation * DVec3::new(-pan.x, pan.y, 0.0);

        let distance = half_height / (0.5 * FIELD_OF_VIEW).sin();
        let eye = self.target + rotation * DVec3::Z * distance;
        DMat4::perspective_infinite_reverse_rh(FIELD_OF_VIEW, aspect, 0.02 * distance)
            * DMat4::from_rotation_translation(rotation, eye).inverse()
    }
}

struct Standpoint {
    angles: DVec2,
    /// Half the width and height that must be in view.
    extent: DVec2,
}

impl Standpoint {
    /// From the side while depth is the story, and from the front once it is gone.
    fn of(space: Space, morph: &Morph) -> Self {
        let sphere = DVec2::splat(FIT);
        let (yaw, pitch, extent): (f64, f64, _) = match space {
            Space::Model => (-35.0, -22.0, sphere * 1.1),
            Space::World | Space::View => (-62.0, -22.0, DVec2::new(1.1, 0.85) * FIT),
            Space::Clip => (-55.0, -16.0, sphere),
            Space::Ndc => (-38.0, -16.0, sphere),
            Space::Screen => (-18.0, -8.0, DVec2::splat(1.4)),
            Space::Window => (0.0, 0.0, morph.half_window * 1.35),
        };
        Self {
            angles: DVec2::new(yaw.to_radians(), pitch.to_radians()),
            extent,
        }
    }
}
