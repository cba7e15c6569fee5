//! The three arrows, and what a drag does to a thing or its vertices.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use glassbox_scenes::{Sight, style};

use super::{change, things};
use crate::{scene::description::Object, viewer::objects};

/// In points, when an arrow lies square to the view.
const ARROW_LENGTH: f32 = 80.0;
/// How near a handle the pointer must be, in points.
pub const REACH: f32 = 10.0;
pub const OUTLINE: Color32 = Color32::from_black_alpha(200);

/// One along each of the world's axes.
pub struct Arrows {
    pub origin: Vec3,
    from: Pos2,
    /// `None` for one that points at the eye, and so is no use.
    tips: [Option<Pos2>; 3],
}

impl Arrows {
    pub fn new(sight: &Sight, origin: Vec3) -> Option<Self> {
        let from = sight.place(origin)?;
        let beside = from + ARROW_LENGTH * egui::Vec2::X;
        let length = sight
            .on_plane(beside, origin, *sight.eye.back())?
            .distance(origin);
        let tip = |axis| sight.place(origin + length * axis);
        let tips = Vec3::AXES.map(|axis| tip(axis).filter(|it| it.distance(from) > 2.5 * REACH));
        Some(Self { origin, from, tips })
    }

    pub fn axis_at(&self, pointer: Pos2) -> Option<usize> {
        let miss = |axis: usize| {
            let along = self.tips[axis]? - self.from;
            let share = (pointer - self.from).dot(along) / along.length_sq();
            let miss = pointer.distance(self.from + share.clamp(0.3, 1.0) * along);
            (miss < REACH).then_some((axis, miss))
        };
        let nearest = (0..3).filter_map(miss).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(axis, _)| axis)
    }

    pub fn is_middle_at(&self, pointer: Pos2) -> bool {
        self.from.distance(pointer) < REACH
    }

    pub fn paint(&self, painter: &Painter, hot: Option<usize>) {
        for (axis, (tip, (name, color))) in self.tips.into_iter().zip(style::AXES).enumerate() {
            let Some(tip) = tip else {
                continue;
            };
            let width = if hot == Some(axis) { 5.0 } else { 3.0 };
            let way = (tip - self.from).normalized();
            let (neck, side) = (tip - 14.0 * way, (width + 3.0) * way.rot90());
            painter.line_segment([self.from, neck], Stroke::new(width + 2.0, OUTLINE));
            painter.line_segment([self.from, neck], Stroke::new(width, color));
            let head = vec![tip, neck - side, neck + side];
            painter.add(Shape::convex_polygon(
                head,
                color,
                Stroke::new(1.0, OUTLINE),
            ));
            tag(
                painter,
                tip + 12.0 * way,
                Align2::CENTER_CENTER,
                name,
                color,
            );
        }
        painter.circle(self.from, 6.0, style::CHOSEN, Stroke::new(1.5, OUTLINE));
    }
}

/// Text that can be read over any picture.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, color: Color32) {
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(14.0), color);
    let place = anchor.anchor_size(at, text.size());
    painter.rect_filled(place.expand2(egui::vec2(4.0, 1.0)), 3.0, OUTLINE);
    painter.galley(place.min, text, color);
}

/// What the dragged point keeps to.
#[derive(Clone, Copy)]
pub enum Guide {
    Plane { normal: Vec3 },
    Axis(usize),
}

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
    pub guide: Guide,
    /// The point of the guide that was under the pointer at first.
    grip: Vec3,
}

impl Drag {
    /// `guide` goes through `anchor`.
    pub fn start(
        sight: &Sight,
        pointer: Pos2,
        (entity, load): (Entity, Load),
        anchor: Vec3,
        guide: Guide,
    ) -> Option<Self> {
        let grip = guide.point(sight, pointer, anchor)?;
        Some(Self {
            entity,
            load,
            guide,
            grip,
        })
    }

    pub fn follow(&self, world: &mut World, sight: &Sight, pointer: Pos2) -> Option<()> {
        let shift = self.guide.point(sight, pointer, self.grip)? - self.grip;
        let within =
            |pose: GlobalTransform, vector| pose.affine().inverse().transform_vector3(vector);
        let parent = things::parent_pose(world, self.entity);
        let mut edit = Object::default();
        match &self.load {
            Load::Thing(from) => edit.position = Some(from + within(parent, shift)),
            Load::Sun(from) => {
                let shining = within(parent, things::focus(world)?.0 - (from + shift));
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

impl Guide {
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
