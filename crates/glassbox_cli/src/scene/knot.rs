//! A trefoil knot.

use std::f32::consts::TAU;

use bevy::prelude::*;

const TUBE_RADIUS: f32 = 0.23;

/// The tube's centre line, which winds twice round the z axis and three times round a torus.
fn curve(angle: f32) -> Vec3 {
    let (wave_sin, wave_cos) = (3.0 * angle).sin_cos();
    let around = Vec2::from_angle(2.0 * angle) * (2.0 + wave_cos);
    0.38 * around.perp().extend(wave_sin)
}

/// About 2.6 units across, standing on two of its three lobes in the xy plane. u runs around the
/// tube, and v along it.
pub fn surface(uv: Vec2) -> Vec3 {
    const STEP: f32 = 0.02;
    // Both seams then meet exactly.
    let Vec2 {
        x: around,
        y: along,
    } = uv.fract() * TAU;
    let tangent = (curve(along + STEP) - curve(along - STEP)).normalize();
    // The curve never runs along z, so this frame is defined everywhere and closes on itself.
    let across = tangent.cross(Vec3::Z).normalize();
    curve(along) + TUBE_RADIUS * (Quat::from_axis_angle(tangent, around) * across)
}
