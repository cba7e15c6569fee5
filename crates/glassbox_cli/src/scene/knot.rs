//! A trefoil knot, finely tessellated.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

const RINGS: u32 = 432;
const SIDES: u32 = 40;
const TUBE_RADIUS: f32 = 0.23;

/// The tube's centre line, which winds twice round the z axis and three times round a torus.
fn curve(angle: f32) -> Vec3 {
    let (wave_sin, wave_cos) = (3.0 * angle).sin_cos();
    let around = Vec2::from_angle(2.0 * angle) * (2.0 + wave_cos);
    0.38 * around.perp().extend(wave_sin)
}

/// About 2.6 units across, standing on two of its three lobes in the xy plane.
pub fn mesh() -> Mesh {
    let step = TAU / RINGS as f32;
    let (mut positions, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    let vertex = |ring: u32, side: u32| ring % RINGS * SIDES + side % SIDES;
    for ring in 0..RINGS {
        let angle = ring as f32 * step;
        let tangent = (curve(angle + step) - curve(angle - step)).normalize();
        // The curve never runs along z, so this frame is defined everywhere and closes on itself.
        let across = tangent.cross(Vec3::Z).normalize();
        for side in 0..SIDES {
            let normal = Quat::from_axis_angle(tangent, side as f32 * TAU / SIDES as f32) * across;
            positions.push(curve(angle) + TUBE_RADIUS * normal);
            normals.push(normal);
            let [a, b, c, d] =
                [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(r, s)| vertex(ring + r, side + s));
            indices.extend([a, b, c, a, c, d]);
        }
    }
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
    .with_inserted_indices(Indices::U32(indices))
}
