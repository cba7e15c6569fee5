//! What a drag does to a thing or its vertices.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use glassbox_scenes::Sight;

use super::{change, things};
use crate::{scene::description::Object, viewer::objects};

/// What the dragged point keeps to.
#[derive(Clone, Copy)]
pub enum Track {
    Plane { normal: Vec3 },
    Axis(usize),
}

/// What is dragged.
pub enum Load {
    /// From this position.
    Thing(Vec3),
    /// From this handle, round the focus.
    Sun(Vec3),
    /// From this position.
    Vertices(Vec<u32>, Vec3),
}

pub struct Drag {
    entity: Entity,
    load: Load,
    pub track: Track,
    /// The point of the track that was under the pointer at first.
    grip: Vec3,
}

impl Drag {
    /// `track` goes through `anchor`.
    pub fn start(
        sight: &Sight,
        pointer: Pos2,
        (entity, load): (Entity, Load),
        anchor: Vec3,
        track: Track,
    ) -> Option<Self> {
        let grip = track.point(sight, pointer, anchor)?;
        Some(Self {
            entity,
            load,
            track,
            grip,
        })
    }

    pub fn follow(&self, world: &mut World, sight: &Sight, pointer: Pos2) -> Option<()> {
        let shift = self.track.point(sight, pointer, self.grip)? - self.grip;
        let within =
            |pose: GlobalTransform, vector| pose.affine().inverse().transform_vector3(vector);
        let parent = things::parent_pose(world, self.entity);
        let mut edit = Object::default();
        match &self.load {
            Load::Thing(from) => edit.position = Some(from + within(parent, shift)),
            Load::Sun(from) => {
                let shining = within(parent, things::focus(world)? - (from + shift));
                let aimed = Transform::IDENTITY.looking_to(shining, Vec3::Y);
                edit.rotation = Some(objects::degrees(aimed.rotation));
            }
            Load::Vertices(numbers, from) => {
                let to = from + within(things::pose(world, self.entity), shift);
                edit.vertices = numbers.iter().map(|&number| (number, to)).collect();
            }
        }
        change(world, self.entity, edit);
        Some(())
    }
}

impl Track {
    /// Level, if `ray` is steep enough for that; otherwise square to it.
    pub fn ground(ray: Ray3d) -> Self {
        let normal = if ray.direction.y.abs() > 0.2 {
            Vec3::Y
        } else {
            *ray.direction
        };
        Self::Plane { normal }
    }

    fn point(self, sight: &Sight, pointer: Pos2, anchor: Vec3) -> Option<Vec3> {
        match self {
            Self::Plane { normal } => sight.on_plane(pointer, anchor, normal),
            Self::Axis(axis) => sight.on_line(pointer, anchor, Dir3::AXES[axis]),
        }
    }
}
