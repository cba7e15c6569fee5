//! The three rasterizers against each other and against mathematics.

use crate::support::{compare::assert_same_visibility, scenes::jumble, *};
use bevy::prelude::*;
use bevy_glassbox::prelude::*;

fn agree_with_hardware(mut rig: Rig) {
    let entities = jumble(&mut rig, 7);
    rig.set(Shading::Unlit).assert_drew(&entities);
    let orthographic = Projection::Orthographic(OrthographicProjection {
        scale: 0.03,
        near: 5.0,
        far: 10.0,
        ..OrthographicProjection::default_3d()
    });
    // The orthographic camera stands back, as a share of a distance near zero says nothing.
    for (projection, turn, back) in [
        (default(), 0.0, 0.0),
        (default(), 0.7, 0.0),
        (orthographic, 0.2, 5.0),
    ] {
        let facing = Quat::from_euler(EulerRot::YXZ, turn, -0.3 * turn, 0.5 * turn);
        rig.set((
            projection,
            Transform::from_rotation(facing).with_translation(facing * Vec3::Z * back),
        ));
        for msaa in SAMPLE_COUNTS {
            let [hardware, compute, auto] = RASTERIZERS.map(|rasterizer| {
                let counts = rig.set((msaa, raster_by(rasterizer))).ask::<Counts>();
                assert!(counts.cut > 10);
                assert_eq!(counts.by_compute > 0, rasterizer != Rasterizer::Hardware);
                assert_eq!(counts.by_hardware > 0, rasterizer != Rasterizer::Compute);
                rig.ask::<Pixels>()
            });
            assert_same_visibility(
                &compute,
                &hardware,
                &format!("compute, {msaa:?}, turn {turn}"),
            );
            assert_same_visibility(&auto, &hardware, &format!("auto, {msaa:?}, turn {turn}"));
        }
    }
}

#[test]
fn compute_and_auto_agree_with_hardware() {
    agree_with_hardware(Rig::new(400, 300));
}

#[test]
fn they_agree_without_64_bit_atomics() {
    agree_with_hardware(Rig::on_least_adapter(400, 300));
}

#[test]
fn both_kinds_of_atomics_give_the_same_samples() {
    let [wide, narrow] = [Rig::new(200, 150), Rig::on_least_adapter(200, 150)].map(|mut rig| {
        jumble(&mut rig, 3);
        let pixels = rig.set((Msaa::Sample4, Shading::Unlit)).ask::<Pixels>();
        let without_entity = |sample: &bevy_glassbox::probe::Sample| {
            (
                sample.fragments,
                sample.hit.map(|hit| (hit.triangle, hit.depth)),
            )
        };
        Vec::from_iter(pixels.samples.iter().map(without_entity))
    });
    assert!(wide.iter().any(|&(fragments, _)| fragments > 2));
    assert!(wide == narrow);
}

#[test]
fn a_sample_on_an_edge_belongs_to_the_top_left_triangle() {
    let mut rig = Rig::new(128, 128);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    // Squares with their corners on pixel centres, one small and one large, cut from top left to bottom right.
    let squares = [(2, 5), (20, 100)];
    let corners = squares.into_iter().flat_map(|(start, side)| {
        let (near, far) = (start as f32 + 0.5, (start + side) as f32 + 0.5);
        [
            (near, near),
            (far, near),
            (far, far),
            (near, near),
            (near, far),
            (far, far),
        ]
    });
    rig.spawn(
        triangles(corners.map(|(x, y)| at_pixel(x, y))),
        two_sided(Color::WHITE),
        (),
    );

    for rasterizer in RASTERIZERS {
        let pixels = rig.set(raster_by(rasterizer)).ask::<Pixels>();
        for (sample, index) in pixels.samples.iter().zip(0..) {
            let (x, y) = (index % 128, index / 128);
            // Top and left sides are in, and the diagonal is the left edge of the upper triangle.
            let inside = |&(start, side): &(u32, u32)| {
                [x, y].iter().all(|n| (start..start + side).contains(n))
            };
            let expected = squares
                .iter()
                .position(inside)
                .map(|square| 2 * square as u32 + u32::from(y > x));
            assert_eq!(
                sample.hit.map(|hit| hit.triangle),
                expected,
                "{rasterizer:?} at ({x}, {y})"
            );
        }
    }
}

#[test]
fn distance_is_that_of_the_plane_along_each_ray() {
    let mut rig = Rig::new(160, 120);
    rig.set((Shading::Unlit, right_angle_lens()));
    rig.spawn(
        Plane3d::new(Vec3::Y, Vec2::splat(1000.0)),
        Color::WHITE,
        Transform::from_xyz(0.0, -2.0, 0.0),
    );
    for rasterizer in RASTERIZERS {
        let pixels = rig.set(raster_by(rasterizer)).ask::<Pixels>();
        for (sample, index) in pixels.samples.iter().zip(0..) {
            // The ray through a row falls by `slope` for each unit forward, and the floor is 2 down.
            let slope = ((index / 160) as f32 + 0.5 - 60.0) / 60.0;
            assert_eq!(sample.hit.is_some(), slope > 0.0);
            if let Some(hit) = sample.hit.filter(|_| slope > 0.05) {
                assert!(
                    (hit.distance * slope / 2.0 - 1.0).abs() < 0.001,
                    "{rasterizer:?}: {hit:?}, slope {slope}"
                );
            }
        }
    }
}

#[test]
fn depth_has_32_bits() {
    let mut rig = Rig::new(32, 32);
    rig.set(Shading::Unlit);
    // At 10,000 units, depths differ by 1e-10: far too little for 24-bit fixed point.
    let [nearer, _] = [-10_000.0, -10_000.1].map(|z| {
        rig.spawn(
            Rectangle::from_length(4000.0),
            Color::WHITE,
            Transform::from_xyz(0.0, 0.0, z),
        )
    });
    for rasterizer in RASTERIZERS {
        let pixels = rig.set(raster_by(rasterizer)).ask::<Pixels>();
        assert_eq!(
            pixels.at(uvec2(15, 17)).unwrap()[0].hit.unwrap().entity,
            nearer
        );
    }
}

#[test]
fn the_later_triangle_wins_a_tie_wherever_clustering_puts_it() {
    for mut rig in [Rig::new(128, 128), Rig::on_least_adapter(128, 128)] {
        rig.use_pixel_coordinates().set(Shading::Unlit);
        // Each 4-pixel cell has five copies of one triangle, scattered through the mesh.
        let mut cells = Vec::from_iter((0..5 * 1024_u32).map(|n| n % 1024));
        fastrand::Rng::with_seed(5).shuffle(&mut cells);
        let corner = |cell: u32| uvec2(cell % 32, cell / 32) * 4;
        let corners = cells.iter().flat_map(|&cell| {
            let Vec2 { x, y } = corner(cell).as_vec2();
            [at_pixel(x, y), at_pixel(x, y + 3.0), at_pixel(x + 3.0, y)]
        });
        rig.spawn(triangles(corners), Color::WHITE, ());
        for rasterizer in RASTERIZERS {
            let pixels = rig.set(raster_by(rasterizer)).ask::<Pixels>();
            for cell in 0..1024 {
                let sample = pixels.at(corner(cell)).unwrap()[0];
                let last = cells.iter().rposition(|&other| other == cell).unwrap();
                assert_eq!(
                    (sample.hit.unwrap().triangle, sample.fragments),
                    (last as u32, 5)
                );
            }
        }
    }
}

#[test]
fn every_run_gives_the_same_picture() {
    let [first, second] = [(); 2].map(|()| {
        let mut rig = Rig::new(200, 150);
        jumble(&mut rig, 11);
        rig.light_from(Vec3::ONE);
        rig.set((Msaa::Sample4, Shading::Lambert));
        RASTERIZERS.map(|rasterizer| {
            let picture = rig.set(raster_by(rasterizer)).picture();
            assert!(picture == rig.next_picture());
            picture
        })
    });
    assert!(first[0].pixels().filter(|pixel| pixel[3] != 0).count() > 10_000);
    assert!(first == second);
}
