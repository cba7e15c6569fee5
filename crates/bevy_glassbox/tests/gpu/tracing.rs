//! A vertex's traced numbers, against where the GPU draws it; and the assembly, clip and cull switches.

use crate::support::*;
use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_glassbox::{
    prelude::*,
    probe::{ClipPlane, Fate, TracedTriangle, TriangleId},
};

fn trace(rig: &mut Rig, entity: Entity, triangle: u32) -> TracedTriangle {
    rig.ask_about::<TriangleReport>(TriangleId { entity, triangle })
        .triangle
        .unwrap()
}

fn points(positions: Vec<Vec3>) -> Mesh {
    Mesh::new(PrimitiveTopology::PointList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

fn square_view(rig: &mut Rig) {
    let fov = std::f32::consts::FRAC_PI_2;
    rig.set((
        Projection::from(PerspectiveProjection {
            fov,
            near: 1.0,
            ..default()
        }),
        Shading::Unlit,
    ));
}

#[test]
fn the_box_lands_on_its_worked_pixels() {
    let mut rig = Rig::new(512, 512);
    square_view(&mut rig);
    let corners = vec![
        vec3(1.0, -1.0, -5.0),
        vec3(1.0, -1.0, -3.0),
        vec3(-1.0, 1.0, -5.0),
        vec3(-1.0, 1.0, -3.0),
    ];
    rig.spawn(points(corners), Color::WHITE, ());
    let pixels = rig.ask::<Pixels>();
    let drawn =
        all_pixels(rig.size).filter_map(|at| Some((pixels.at(at)?[0].hit?.triangle, at.x, at.y)));
    assert_eq!(
        Vec::from_iter(drawn),
        [(3, 170, 170), (2, 204, 204), (0, 307, 307), (1, 341, 341)]
    );
}

#[test]
fn the_traced_window_position_is_where_the_gpu_draws() {
    let mut rig = Rig::new(200, 150);
    let mut rng = fastrand::Rng::with_seed(11);
    let positions = Vec::from_iter((0..40).map(|_| random_vec3(&mut rng)));
    let cloud = rig
        .set(Shading::Unlit)
        .spawn(points(positions.clone()), Color::WHITE, ());
    let mut checked = 0;
    for round in 0..40 {
        let steps = TransformSteps(vec![
            Step::Scale(random_vec3(&mut rng) * 0.5 + 1.0),
            Step::Shear {
                xy: rng.f32(),
                xz: 0.0,
                yx: 0.0,
                yz: rng.f32(),
                zx: 0.0,
                zy: 0.0,
            },
            Step::Reflect {
                normal: random_vec3(&mut rng),
            },
            Step::Rotate {
                axis: random_vec3(&mut rng),
                angle: 6.0 * rng.f32(),
            },
            Step::Translate(random_vec3(&mut rng)),
        ]);
        rig.world_mut().entity_mut(cloud).insert(steps);
        let projection = match round % 2 {
            0 => Projection::from(PerspectiveProjection {
                fov: 0.5 + rng.f32(),
                ..default()
            }),
            _ => Projection::from(OrthographicProjection {
                scale: 0.02 + 0.03 * rng.f32(),
                ..OrthographicProjection::default_3d()
            }),
        };
        rig.look(
            random_vec3(&mut rng).normalize() * 5.0,
            random_vec3(&mut rng),
        )
        .set(projection);
        let pixels = rig.ask::<Pixels>();
        let chain = Chain::of(rig.world(), rig.camera, Some(cloud)).unwrap();
        for (number, &position) in (0..).zip(&positions) {
            let traced = chain.trace(position);
            let Some(window) = traced
                .divided
                .filter(|_| traced.inside)
                .map(|divided| divided.window)
            else {
                continue;
            };
            // Snapping to 1/256 of a pixel may take it across a border.
            if (window.xy().fract() - 0.5).abs().max_element() < 0.49 {
                let hit = pixels.at(window.xy().as_uvec2()).unwrap()[0]
                    .hit
                    .expect("a point is drawn here");
                let is_there = hit.triangle == number && (hit.depth - window.z).abs() < 1e-5;
                assert!(
                    is_there || hit.depth > window.z,
                    "{hit:?} for point {number} at {window}"
                );
                checked += usize::from(is_there);
            }
        }
        let on_gpu = trace(&mut rig, cloud, round).corners[0];
        assert!(
            on_gpu
                .clip
                .abs_diff_eq(chain.trace(positions[round as usize]).clip, 1e-4)
        );
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn a_cut_triangle_names_the_planes_that_cut_it() {
    let mut rig = Rig::new(64, 64);
    square_view(&mut rig);
    let (a, b, c) = (
        vec3(0.0, 0.0, -0.5),
        vec3(6.0, 0.0, -2.0),
        vec3(0.0, 1.0, -2.0),
    );
    let entity = rig.spawn(triangles([a, b, c]), Color::WHITE, ());
    let traced = trace(&mut rig, entity, 0);
    assert_eq!((traced.fate, traced.is_front), (Fate::Rasterized, true));
    // The near plane is z = -1, and the right one x = -z.
    let expected = [
        (vec3(1.0, 1.0 / 6.0, -1.0), Some(ClipPlane::Right)),
        (vec3(2.0, 2.0 / 3.0, -2.0), Some(ClipPlane::Right)),
        (c, None),
        (vec3(0.0, 1.0 / 3.0, -1.0), Some(ClipPlane::Near)),
    ];
    assert_eq!(traced.polygon.len(), expected.len());
    for (world, cut_by) in expected {
        let found = traced
            .polygon
            .iter()
            .find(|corner| corner.world.abs_diff_eq(world, 1e-4));
        assert_eq!(
            found.map(|corner| corner.cut_by),
            Some(cut_by),
            "{world} in {:?}",
            traced.polygon
        );
    }
}

#[test]
fn the_sides_of_the_clip_volume_can_be_moved_in() {
    let mut rig = Rig::new(40, 40);
    rig.use_pixel_coordinates().set((
        Shading::Unlit,
        Clip {
            sides: Rect::new(-0.5, -1.0, 0.0, 0.5),
        },
    ));
    rig.spawn(
        window_rect(Rect::new(0.0, 0.0, 40.0, 40.0), 50.0),
        Color::WHITE,
        (),
    );
    rig.spawn(
        window_rect(Rect::new(30.0, 20.0, 34.0, 24.0), 40.0),
        Color::WHITE,
        (),
    );
    for rasterizer in RASTERIZERS {
        let pixels = rig
            .set(Raster {
                rasterizer,
                ..default()
            })
            .ask::<Pixels>();
        for at in all_pixels(rig.size) {
            assert_eq!(
                entity_at(&pixels, at.x, at.y).is_some(),
                (10..20).contains(&at.x) && at.y >= 10,
                "{at}"
            );
        }
        assert_eq!(rig.ask::<Counts>().fates.outside, 2);
    }
}

#[test]
fn only_the_first_triangles_are_drawn_and_counted() {
    let mut rig = Rig::new(32, 8);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let squares = [0.0, 8.0, 16.0].map(|x| {
        rig.spawn(
            window_rect(Rect::new(x, 0.0, x + 8.0, 8.0), 50.0),
            Color::WHITE,
            (),
        )
    });
    for count in 0..=7 {
        let counts = rig
            .set(Assembly {
                first_triangles: Some(count),
            })
            .ask::<Counts>();
        assert_eq!(
            (
                counts.triangles,
                counts.fates.rasterized,
                counts.triangles_in_scene
            ),
            (count.min(6), count.min(6), 6)
        );
        // The lower half of a square has 28 centres; the upper one has the diagonal too.
        assert_eq!(
            counts.visible_samples,
            count.min(6) / 2 * 64 + count.min(6) % 2 * 28
        );
    }
    rig.set(Assembly {
        first_triangles: Some(3),
    });
    let last = *squares
        .iter()
        .max_by_key(|square| square.index_u32())
        .unwrap();
    assert_eq!(trace(&mut rig, last, 0).fate, Fate::NotSubmitted);
}

#[test]
fn winding_mirrors_and_a_frozen_camera_decide_what_is_culled() {
    let mut rig = Rig::new(64, 64);
    rig.look(Vec3::Z * 3.0, Vec3::ZERO).set(Shading::Unlit);
    let square = rig.spawn(Rectangle::default(), Color::WHITE, ());
    let fate = |rig: &mut Rig| {
        let fate = trace(rig, square, 0).fate;
        assert_eq!(
            entity_at(&rig.ask::<Pixels>(), 32, 32).is_some(),
            fate == Fate::Rasterized
        );
        fate
    };
    assert_eq!(fate(&mut rig), Fate::Rasterized);
    assert_eq!(
        fate(rig.set(Cull {
            front: Winding::Clockwise,
            ..default()
        })),
        Fate::BackFacing
    );
    rig.set(Cull::default());
    rig.world_mut()
        .entity_mut(square)
        .insert(TransformSteps(vec![Step::Reflect { normal: Vec3::X }]));
    assert_eq!(fate(&mut rig), Fate::Rasterized);

    let clip_from_view = rig
        .world()
        .get::<ProjectionMatrix>(rig.camera)
        .unwrap()
        .clip_from_view;
    for (eye, target, expected) in [
        (vec3(1.0, 0.0, 2.0), Vec3::ZERO, Fate::Rasterized),
        (vec3(1.0, 0.0, -2.0), Vec3::ZERO, Fate::BackFacing),
        (Vec3::Z * 2.0, vec3(9.0, 0.0, 2.0), Fate::Outside),
    ] {
        let frozen = Some(FrozenCamera {
            view_from_world: Mat4::look_at_rh(eye, target, Vec3::Y),
            clip_from_view,
        });
        assert_eq!(
            fate(rig.set(Cull {
                frozen,
                ..default()
            })),
            expected
        );
    }
}

// Not against Bevy, which draws no indexed strip on Mesa 22.
#[test]
fn a_strip_starts_again_after_the_restart_index() {
    let mut rig = Rig::new(40, 8);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let ribbon = (0..12).map(|n| at_pixel((n / 2 * 8) as f32, (n % 2 * 8) as f32));
    let strip = Mesh::new(PrimitiveTopology::TriangleStrip, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(ribbon))
        .with_inserted_indices(Indices::U16(vec![0, 1, 2, 3, 4, u16::MAX, 6, 7, 8, 9]));
    rig.spawn(strip, Color::WHITE, ());
    let pixels = rig.ask::<Pixels>();
    // Two triangles to each square of 8 pixels: the upper left one, then the lower right.
    let halves = (0..5).flat_map(|square| [uvec2(8 * square + 1, 1), uvec2(8 * square + 6, 6)]);
    let found = halves.map(|at| pixels.at(at).unwrap()[0].hit.map(|hit| hit.triangle));
    let expected = [
        Some(0),
        Some(1),
        Some(2),
        None,
        None,
        None,
        Some(3),
        Some(4),
        None,
        None,
    ];
    assert_eq!(Vec::from_iter(found), expected);
}
