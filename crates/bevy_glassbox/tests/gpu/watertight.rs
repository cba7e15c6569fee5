//! A sheet of triangles covers each sample exactly once.

use crate::support::*;
use bevy::prelude::*;
use bevy_glassbox::prelude::*;

const SIZE: UVec2 = UVec2::new(640, 400);

/// A random triangulation of a rectangle that overhangs the screen, with its vertices on pixel
/// centres. Cells from 1 to 300 pixels across lie side by side, so that small and large triangles
/// share edges, and many edges pass through samples.
fn sheet(rng: &mut fastrand::Rng) -> (Vec<Vec2>, Vec<u32>) {
    let mut cuts = |length: u32| {
        let mut cuts = vec![-rng.i32(4..20)];
        while cuts[cuts.len() - 1] <= length as i32 + 4 {
            let step = match rng.u32(0..40) {
                0 => rng.i32(260..300),
                1..5 => rng.i32(25..70),
                _ => rng.i32(1..12),
            };
            cuts.push(cuts[cuts.len() - 1] + step);
        }
        cuts
    };
    let (columns, rows) = (cuts(SIZE.x), cuts(SIZE.y));
    // Moving a vertex by under a quarter of its narrowest cell keeps every cell convex.
    let mut jitter = |cuts: &[i32], n: usize| {
        let before = n.checked_sub(1).map_or(0, |before| cuts[n] - cuts[before]);
        let after = cuts.get(n + 1).map_or(0, |after| after - cuts[n]);
        let room = (before.min(after) - 1).max(0) / 4;
        (cuts[n] + rng.i32(-room..=room)) as f32 + 0.5
    };
    let mut points = Vec::new();
    for y in 0..rows.len() {
        points.extend((0..columns.len()).map(|x| Vec2::new(jitter(&columns, x), jitter(&rows, y))));
    }

    let row = columns.len() as u32;
    let mut faces = Vec::new();
    for first in (0..rows.len() as u32 - 1).flat_map(|y| (0..row - 1).map(move |x| y * row + x)) {
        let mut quad = [first, first + 1, first + row + 1, first + row];
        quad.rotate_left(rng.usize(0..4));
        for mut face in [[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]] {
            rng.shuffle(&mut face);
            faces.push(face);
        }
    }
    rng.shuffle(&mut faces);
    (points, faces.into_flattened())
}

fn assert_covered_once(rig: &mut Rig, sheet: Mesh, seed: u64) {
    let entity = rig.spawn(sheet, two_sided(Color::WHITE), ());
    for msaa in SAMPLE_COUNTS {
        for rasterizer in RASTERIZERS {
            let pixels = rig.set((msaa, raster_by(rasterizer))).ask::<Pixels>();
            let faults =
                (pixels.samples.iter().zip(0..)).filter(|(sample, _)| sample.fragments != 1);
            let faults = Vec::from_iter(faults.take(5).map(|(sample, index): (_, u32)| {
                let pixel = index / msaa.samples();
                (pixel % SIZE.x, pixel / SIZE.x, sample.fragments)
            }));
            assert_eq!(
                faults,
                [],
                "seed {seed}, {rasterizer:?}, {msaa:?}: (x, y, fragments)"
            );
        }
    }
    let counts = rig.ask::<Counts>();
    assert!(
        counts.by_compute > 50 && counts.by_hardware > 50,
        "seed {seed}: auto used one rasterizer"
    );
    rig.world_mut().despawn(entity);
}

fn flat_sheets(mut rig: Rig, seeds: std::ops::Range<u64>) {
    rig.use_pixel_coordinates().set(Shading::Unlit);
    for seed in seeds {
        let (points, indices) = sheet(&mut fastrand::Rng::with_seed(seed));
        let positions = points.iter().map(|point| at_pixel(point.x, point.y));
        assert_covered_once(&mut rig, indexed(positions.collect(), indices), seed);
    }
}

#[test]
fn sheets_cover_each_sample_once() {
    flat_sheets(Rig::new(SIZE.x, SIZE.y), 0..8);
}

#[test]
fn sheets_cover_each_sample_once_without_64_bit_atomics() {
    flat_sheets(Rig::on_least_adapter(SIZE.x, SIZE.y), 8..11);
}

#[test]
fn sheets_in_perspective_cover_each_sample_once() {
    let mut rig = Rig::new(SIZE.x, SIZE.y);
    rig.set(Shading::Unlit);
    let half_height = ops::tan(PerspectiveProjection::default().fov / 2.0);
    for seed in 20..24 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (points, indices) = sheet(&mut rng);
        // Each vertex at a distance of its own along the ray through its pixel centre.
        let positions = points.iter().map(|&point| {
            let slope = (point - SIZE.as_vec2() / 2.0) / (SIZE.y as f32 / 2.0) * half_height;
            vec3(slope.x, -slope.y, -1.0) * (1.0 + 20.0 * rng.f32())
        });
        assert_covered_once(&mut rig, indexed(positions.collect(), indices), seed);
    }
}

#[test]
fn a_closed_room_is_watertight_through_the_near_plane() {
    let mut rig = Rig::new(SIZE.x, SIZE.y);
    rig.set(Shading::Unlit);
    // Long and thin: its triangles run from behind the eye to the far end, where they are tiny.
    let tube = Cylinder::new(0.3, 60.0)
        .mesh()
        .resolution(40)
        .segments(50)
        .build();
    let place = Transform::from_xyz(0.05, 0.1, -20.0)
        .with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    rig.spawn(tube, two_sided(Color::WHITE), place);
    for turn in [0.02, 0.3] {
        rig.set(Transform::from_rotation(Quat::from_rotation_y(turn)));
        for rasterizer in RASTERIZERS {
            let pixels = rig.set(raster_by(rasterizer)).ask::<Pixels>();
            assert_eq!(
                pixels
                    .samples
                    .iter()
                    .filter(|sample| sample.hit.is_none())
                    .count(),
                0,
                "{rasterizer:?}"
            );
        }
    }
}
