//! Edits to a [`Transform`].

use super::{Setting, Visitor, edit_component};
use bevy::prelude::*;
use glassbox_spaces::{SpaceError, Step};

/// A rotation with the angles that it was given as. Angles worked out anew from the rotation would
/// jump while they are dragged past a right angle.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Turn {
    rotation: Quat,
    degrees: Vec3,
}

impl Turn {
    pub fn of(rotation: Quat) -> Self {
        let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
        let degrees = Vec3::new(x, y, z).map(f32::to_degrees);
        Self { rotation, degrees }
    }

    /// About x, y and z: pitch, yaw and roll.
    pub fn from_degrees(degrees: Vec3) -> Self {
        let Vec3 { x, y, z } = degrees.map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::YXZ, y, x, z);
        Self { rotation, degrees }
    }

    pub fn degrees(self) -> Vec3 {
        self.degrees
    }
}

#[derive(Default)]
pub struct TransformSettings {
    pub position: Setting<Vec3>,
    pub turn: Setting<Turn>,
    pub scale: Setting<Vec3>,
    /// What the component has, which is not `turn` while that is refused.
    applied: Turn,
}

impl TransformSettings {
    pub fn visit(&mut self, visit: Visitor) {
        visit(&mut self.position);
        visit(&mut self.turn);
        visit(&mut self.scale);
    }

    pub fn sync(&mut self, entity: &mut EntityWorldMut) {
        edit_component(entity, |transform: &mut Transform| {
            let position = &mut transform.translation;
            (self.position).sync_checked(position, |to| Step::Translate(*to).matrix());
            (self.scale).sync_checked(&mut transform.scale, |by| Step::Scale(*by).matrix());

            if self.applied.rotation != transform.rotation {
                self.applied = Turn::of(transform.rotation);
            }
            self.turn.sync_checked(&mut self.applied, |turn| {
                let finite = turn.rotation.is_finite();
                finite.then_some(()).ok_or(SpaceError::NotFinite)
            });
            transform.rotation = self.applied.rotation;
        });
    }

    /// Swings a camera round the point `distance` ahead of it, until it has `rotation` in the world.
    pub fn orbit_to(&mut self, rotation: Quat, view_from_world: Mat4, distance: f32) {
        let now = Transform::from_matrix(view_from_world.inverse());
        // In the camera's own frame, so that it holds under a parent too.
        let swing = (now.rotation.inverse() * rotation).normalize();
        let pivot = Vec3::NEG_Z * distance;
        let shift = self.applied.rotation * (self.scale.get() * (pivot - swing * pivot));
        self.position.set(self.position.get() + shift);
        self.turn.set(Turn::of(self.applied.rotation * swing));
    }
}
