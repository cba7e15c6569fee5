//! Culling and its counts.

use crate::support::{scenes::jumble, *};
use bevy::prelude::*;
use bevy_glassbox::{prelude::*, probe::Fates};

#[test]
fn instance_and_cluster_culling_never_change_the_picture() {
    let mut rig = Rig::new(320, 240);
    jumble(&mut rig, 2);
    let mirrored = Transform::from_xyz(0.5, 0.0, -2.0).with_scale(vec3(-0.5, 0.3, 0.8));
    rig.spawn(
        Sphere::new(1.0).mesh().ico(40).unwrap(),
        Color::WHITE,
        mirrored,
    );
    rig.spawn(
        Cuboid::default(),
        Color::WHITE,
        Transform::from_xyz(0.0, 0.0, 30.0),
    );
    rig.set(Shading::Unlit);
    let orthographic = Projection::Orthographic(OrthographicProjection {
        scale: 0.02,
        ..OrthographicProjection::default_3d()
    });
    for projection in [default(), orthographic] {
        for faces in [CullFaces::Material, CullFaces::Front, CullFaces::None] {
            let [(culled, with), (whole, without)] = [true, false].map(|on| {
                let cull = Cull {
                    faces,
                    instances: on,
                    clusters: on,
                    ..default()
                };
                (
                    rig.set((projection.clone(), cull)).ask::<Pixels>(),
                    rig.ask::<Counts>(),
                )
            });
            assert!(culled.samples == whole.samples, "{faces:?}");
            assert!(with.instances_culled > 0 && with.clusters_culled > 0);
            assert_eq!((without.instances_culled, without.clusters_culled), (0, 0));
            assert_eq!(with.fates.outside, without.fates.outside);
            assert_eq!(with.fates.rasterized, without.fates.rasterized);
        }
    }
}

#[test]
fn clusters_that_face_away_are_dropped_whole() {
    let mut rig = Rig::new(64, 64);
    rig.set(Shading::Unlit)
        .look(vec3(0.0, -4.0, 1.0), Vec3::ZERO);
    rig.spawn(Plane3d::default().mesh().subdivisions(31), Color::WHITE, ());
    let counts = rig.ask::<Counts>();
    assert_eq!(
        (
            counts.clusters,
            counts.clusters_culled,
            counts.fates.back_facing
        ),
        (16, 16, 2048)
    );
}

#[test]
fn each_triangle_has_one_fate() {
    let mut rig = Rig::new(64, 64);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let square = |x: f32, side: f32| {
        let [a, b, c, d] = [(x, 0.0), (x, side), (x + side, side), (x + side, 0.0)]
            .map(|(x, y)| at_pixel(x, y + 10.0));
        [a, b, c, a, c, d]
    };
    let mut turned_over = square(30.0, 4.0);
    turned_over.reverse();
    let squares = [
        square(10.0, 4.0),
        square(12.0, 4.0),
        square(62.0, 4.0),
        square(70.0, 4.0),
        square(20.0, 0.1),
        turned_over,
    ];
    rig.spawn(triangles(squares.into_iter().flatten()), Color::WHITE, ());

    for rasterizer in RASTERIZERS {
        let counts = rig.set(raster_by(rasterizer)).ask::<Counts>();
        let fates = Fates {
            outside: 2,
            back_facing: 2,
            too_small: 2,
            rasterized: 6,
        };
        assert_eq!(
            (counts.triangles, counts.vertices, counts.fates, counts.cut),
            (12, 36, fates, 2)
        );
        // Two squares of 16 pixels overlap by 8, and half of the third is off screen.
        assert_eq!(
            (counts.fragments, counts.visible_samples, counts.shaded),
            (40, 32, 32)
        );
    }
}
