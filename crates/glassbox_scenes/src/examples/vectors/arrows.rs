//! Draws the vectors, and what is made of them, through the pipeline.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use super::{Axes, CROSS, Pair, Tip, VECTORS};
use crate::kit::{props::*, style};

/// How far the grid and the axes reach.
pub const REACH: f32 = 3.0;
const ARC_RADIUS: f32 = 0.6;

pub fn draw(mut draw: Draw, tips: Query<(&Tip, &Transform)>, axes: Single<&Transform, With<Axes>>) {
    let in_world = |vector| axes.transform_point(vector);
    for at in (-3_i8..=3).filter(|&at| at != 0).map(f32::from) {
        for ends in [
            [vec3(at, -REACH, 0.0), vec3(at, REACH, 0.0)],
            [vec3(-REACH, at, 0.0), vec3(REACH, at, 0.0)],
        ] {
            draw.polyline(ends.map(in_world), 1.0, DARK_SLATE);
        }
    }
    for (axis, (_, color)) in Vec3::AXES.into_iter().zip(style::AXES) {
        let color = style::color(color);
        draw.line(in_world(-REACH * axis), Vec3::ZERO, 1.0, SLATE);
        draw.line(Vec3::ZERO, in_world((REACH + 0.3) * axis), 1.5, color);
    }

    let pair = Pair::of(tips);
    let [a, b] = pair.0;
    for (vector, (_, color)) in pair.0.into_iter().zip(VECTORS) {
        arrow(&mut draw, in_world(vector), color);
        // Down to the grid, which shows how far off it the tip is.
        draw.polyline([vector, vector.with_z(0.0)].map(in_world), 1.0, color);
    }
    arrow(&mut draw, in_world(pair.cross()), CROSS);
    draw.polyline([a, a + b, b].map(in_world), 1.5, CROSS);

    if let Some(([u, v, _], angle)) = pair.basis().zip(pair.angle()) {
        let on_arc = |step: u8| {
            let (sin, cos) = (angle * f32::from(step) / 24.0).sin_cos();
            in_world(ARC_RADIUS * (cos * u + sin * v))
        };
        draw.polyline((0..=24).map(on_arc), 2.0, CREAM);
        let foot = b.dot(u) * u;
        draw.polyline([b, foot].map(in_world), 1.5, CREAM);
        draw.point(in_world(foot), 6.0, CREAM);
    }
}

fn arrow(draw: &mut Draw, tip: Vec3, color: Color) {
    let Ok((along, length)) = Dir3::new_and_length(tip) else {
        return;
    };
    let head = length.min(0.6) / 2.0;
    let neck = tip - head * along;
    let (across, up) = along.any_orthonormal_pair();
    let rim = (0..=16_u8).map(|step| {
        let (sin, cos) = (TAU * f32::from(step) / 16.0).sin_cos();
        neck + 0.3 * head * (cos * across + sin * up)
    });
    draw.line(Vec3::ZERO, neck, 5.0, color);
    draw.triangle_fan([tip].into_iter().chain(rim), color);
}
