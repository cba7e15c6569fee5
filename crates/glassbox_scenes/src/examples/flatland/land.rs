//! What is in Flatland. A `Vec2` here holds the world's x and z.

use super::style;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bevy_glassbox::{prelude::*, spaces::SpaceError};
use std::ops::RangeInclusive;

/// x, z and w, with their colours.
pub const AXES: [(&str, Color32); 3] = [style::AXES[0], style::AXES[2], style::AXES[3]];

/// On the camera.
#[derive(Component, Clone, PartialEq)]
pub struct Land {
    pub shapes: [Shape; 3],
    pub eye: Eye,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    /// Anticlockwise on the map, in radians.
    pub angle: f32,
}

impl Pose {
    pub fn of(transform: &Transform) -> Self {
        Self {
            position: transform.translation.xz(),
            angle: transform.rotation.to_euler(EulerRot::YXZ).0,
        }
    }

    pub fn transform(self) -> Transform {
        Transform::from_translation(in_space(self.position))
            .with_rotation(Quat::from_rotation_y(self.angle))
    }

    pub fn place(self, local: Vec2) -> Vec2 {
        self.transform().transform_point(in_space(local)).xz()
    }

    /// Turns -z towards `target`.
    pub fn face(&mut self, target: Vec2) {
        let back = self.position - target;
        self.angle = back.x.atan2(back.y);
    }
}

pub fn in_space(point: Vec2) -> Vec3 {
    vec3(point.x, 0.0, point.y)
}

#[derive(Clone, PartialEq)]
pub struct Shape {
    pub name: &'static str,
    pub color: Srgba,
    /// Convex, and anticlockwise on the map.
    pub corners: Vec<Vec2>,
    pub pose: Pose,
}

impl Shape {
    fn regular(name: &'static str, color: Srgba, sides: u32, position: Vec2, angle: f32) -> Self {
        let corners = RegularPolygon::new(1.0, sides).vertices(0.0).into_iter();
        Self {
            name,
            color,
            corners: corners.map(|corner| vec2(corner.x, -corner.y)).collect(),
            pose: Pose { position, angle },
        }
    }

    /// Each edge's ends and colour. Neighbours differ in shade, so that corners show in the picture.
    pub fn edges(&self) -> impl Iterator<Item = ([Vec2; 2], Srgba)> {
        let ends = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let shades = [0.0, 0.35, 0.15, 0.45].map(|shade| self.color.mix(&Srgba::BLACK, shade));
        ends.map(|(&from, &to)| [from, to])
            .zip(shades.into_iter().cycle())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Eye {
    pub pose: Pose,
    /// In degrees.
    pub field_of_view: f32,
    pub near: f32,
    pub far: f32,
    pub pixels: u32,
}

impl Eye {
    pub const PIXELS: RangeInclusive<u32> = 4..=256;

    pub fn projection(&self) -> Result<Projection, SpaceError> {
        let half = self.near * (0.5 * self.field_of_view.to_radians()).tan();
        // Any bottom and top would do: the one row of pixels looks along y = 0.
        let planes = Planes {
            left: -half,
            right: half,
            bottom: -half,
            top: half,
            near: self.near,
            far: self.far,
        };
        Lens::Frustum(planes).projection()
    }
}

impl Default for Land {
    fn default() -> Self {
        Self {
            shapes: [
                Shape::regular(
                    "Triangle",
                    Srgba::rgb_u8(0xf0, 0x96, 0x50),
                    3,
                    vec2(-1.1, 0.0),
                    0.3,
                ),
                Shape::regular(
                    "Square",
                    Srgba::rgb_u8(0x5a, 0xc8, 0xc0),
                    4,
                    vec2(1.9, -0.6),
                    0.25,
                ),
                Shape::regular(
                    "Hexagon",
                    Srgba::rgb_u8(0xb8, 0x9c, 0xf5),
                    6,
                    vec2(-0.6, -2.2),
                    0.2,
                ),
            ],
            eye: Eye {
                pose: Pose {
                    position: vec2(0.5, 4.0),
                    angle: 0.05,
                },
                field_of_view: 70.0,
                near: 2.5,
                far: 8.0,
                pixels: 48,
            },
        }
    }
}
