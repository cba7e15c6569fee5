//! A vertex's traced numbers, against where the GPU draws it.

use crate::support::*;
use bevy::{mesh::PrimitiveTopology, prelude::*};
use bevy_glassbox::{
    prelude::*,
    probe::{ClipPlane, Fate},
};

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
    rig.spawn(
        mesh_of(PrimitiveTopology::PointList, corners),
        Color::WHITE,
        (),
    );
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
    let cloud = rig.set(Shading::Unlit).spawn(
        mesh_of(PrimitiveTopology::PointList, positions.clone()),
        Color::WHITE,
        (),
    );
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
        let on_gpu = rig.trace(cloud, round).corners[0];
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
    let traced = rig.trace(entity, 0);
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
