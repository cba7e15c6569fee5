//! Which triangles reach the rasterizer: assembly, and the clip and cull switches.

use crate::support::*;
use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use bevy_glassbox::{prelude::*, probe::Fate};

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
        let pixels = rig.set(raster_by(rasterizer)).ask::<Pixels>();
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
    assert_eq!(rig.trace(last, 0).fate, Fate::NotSubmitted);
}

#[test]
fn winding_mirrors_and_a_frozen_camera_decide_what_is_culled() {
    let mut rig = Rig::new(64, 64);
    rig.look(Vec3::Z * 3.0, Vec3::ZERO).set(Shading::Unlit);
    let square = rig.spawn(Rectangle::default(), Color::WHITE, ());
    let fate = |rig: &mut Rig| {
        let fate = rig.trace(square, 0).fate;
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
    let strip = mesh_of(PrimitiveTopology::TriangleStrip, ribbon)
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
