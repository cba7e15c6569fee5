//! The depth test, format and direction.

use crate::support::*;
use bevy::prelude::*;
use bevy_glassbox::prelude::*;

/// Squares at these distances, in the order of submission, under a projection from 0 to 100.
fn stack<const N: usize>(rig: &mut Rig, distances: [f32; N]) -> [Entity; N] {
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let mut entities = distances.map(|_| {
        rig.spawn(
            window_rect(Rect::new(0.0, 0.0, 64.0, 64.0), 0.0),
            Color::WHITE,
            (),
        )
    });
    entities.sort_by_key(|entity| entity.index_u32());
    for (entity, distance) in entities.into_iter().zip(distances) {
        rig.world_mut()
            .entity_mut(entity)
            .insert(Transform::from_xyz(0.0, 0.0, -distance));
    }
    entities
}

#[test]
fn the_test_keeps_the_nearest_the_farthest_or_the_last() {
    for mut rig in [Rig::new(64, 64), Rig::on_least_adapter(64, 64)] {
        let [near, far, last] = stack(&mut rig, [20.0, 80.0, 50.0]);
        for rasterizer in RASTERIZERS {
            for direction in [DepthDirection::Reversed, DepthDirection::Forward] {
                for (test, entity, distance) in [
                    (DepthTest::Nearest, near, 20.0),
                    (DepthTest::Farthest, far, 80.0),
                    (DepthTest::Off, last, 50.0),
                ] {
                    let pixels = rig
                        .set((
                            raster_by(rasterizer),
                            Depth {
                                test,
                                direction,
                                ..default()
                            },
                        ))
                        .ask::<Pixels>();
                    let hit = pixels.at(uvec2(9, 30)).unwrap()[0].hit.unwrap();
                    assert_eq!(
                        hit.entity, entity,
                        "{rasterizer:?}, {direction:?}, {test:?}"
                    );
                    assert!((hit.distance - distance).abs() < 1e-3);
                }
            }
        }
    }
}

#[test]
fn depths_in_one_step_tie_and_the_later_wins() {
    let mut rig = Rig::new(64, 64);
    // Depths 0.68 and 0.64: 10.2 and 9.6 fifteenths, but 21.08 and 19.84 thirty-firsts.
    let [near, later] = stack(&mut rig, [32.0, 36.0]);
    for (bits, entity, stored) in [(4, later, 10.0 / 15.0), (5, near, 21.0 / 31.0)] {
        let history = rig
            .set(Depth {
                format: DepthFormat::Bits(bits),
                ..default()
            })
            .ask_about::<PixelHistory>(uvec2(9, 30));
        let winner = history.winner().unwrap();
        assert_eq!(winner.id.entity, entity);
        assert!((winner.stored_depth - stored).abs() < 1e-6);
    }
}

#[test]
fn forward_floats_lose_far_surfaces_that_reversed_ones_keep_apart() {
    let mut rig = Rig::new(64, 64);
    // With the near plane at 0.1 the depths differ by 1e-9, and floats below 1 are 6e-8 apart.
    let [near, later] = stack(&mut rig, [10_000.0, 10_001.0]);
    rig.set((
        Projection::from(PerspectiveProjection {
            fov: 0.001,
            ..default()
        }),
        Transform::from_xyz(20.0, -30.0, 0.0),
    ));
    for (direction, entity) in [
        (DepthDirection::Reversed, near),
        (DepthDirection::Forward, later),
    ] {
        assert_eq!(
            entity_at(
                &rig.set(Depth {
                    direction,
                    ..default()
                })
                .ask::<Pixels>(),
                32,
                32
            ),
            Some(entity)
        );
    }
}
