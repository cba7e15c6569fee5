//! The fill rule, the sub-pixel bits and the resolution, against counting by hand.

use crate::support::{compare::assert_color, *};
use bevy::prelude::*;
use bevy_glassbox::prelude::*;

#[test]
fn the_fill_rule_decides_who_gets_the_samples_on_an_edge() {
    let mut rig = Rig::new(16, 16);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    // All four sides and the diagonal run through centres: 9 x 9 of them.
    rig.spawn(
        window_rect(Rect::new(2.5, 2.5, 10.5, 10.5), 50.0),
        Color::WHITE,
        (),
    );
    for rasterizer in RASTERIZERS {
        for (fill_rule, fragments, visible) in [
            (FillRule::TopLeft, 64, 64),
            (FillRule::Both, 81 + 9, 81),
            (FillRule::Neither, 49 - 7, 49 - 7),
        ] {
            let counts = rig
                .set(Raster {
                    rasterizer,
                    fill_rule,
                    ..default()
                })
                .ask::<Counts>();
            assert_eq!(
                (counts.fragments, counts.visible_samples),
                (fragments, visible),
                "{rasterizer:?}, {fill_rule:?}"
            );
            assert!(fill_rule == FillRule::TopLeft || counts.by_hardware == 0);
        }
    }
}

#[test]
fn corners_snap_to_the_sub_pixel_grid() {
    let mut rig = Rig::new(16, 4);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    rig.spawn(
        window_rect(Rect::new(2.55, 0.0, 9.6, 4.0), 50.0),
        Color::WHITE,
        (),
    );
    // The sides go to 2.55 and 9.6, to 2.5 and 9.625, to 2.5 and 9.5, and to 3 and 10.
    for (subpixel_bits, columns) in [(8, 3..10), (3, 2..10), (1, 2..9), (0, 3..10)] {
        let pixels = rig
            .set(Raster {
                subpixel_bits,
                ..default()
            })
            .ask::<Pixels>();
        let drawn = (0..16).filter(|&x| entity_at(&pixels, x, 1).is_some());
        assert_eq!(
            Vec::from_iter(drawn),
            Vec::from_iter(columns),
            "{subpixel_bits} bits"
        );
    }
}

#[test]
fn fewer_rows_give_the_small_picture_enlarged() {
    let picture = |size: UVec2, rows, msaa| {
        let mut rig = Rig::new(size.x, size.y);
        rig.look(vec3(1.0, 1.0, 2.0), Vec3::ZERO)
            .light_from(vec3(1.0, 3.0, 2.0));
        rig.spawn(Torus::new(0.3, 0.7), Color::WHITE, ());
        rig.set((msaa, Shading::Lambert, Raster { rows, ..default() }))
            .picture()
    };
    for msaa in SAMPLE_COUNTS {
        let (small, enlarged) = (
            picture(uvec2(40, 30), None, msaa),
            picture(uvec2(160, 120), Some(30), msaa),
        );
        assert!(small.pixels().filter(|pixel| pixel[3] != 0).count() > 200);
        for at in all_pixels(uvec2(160, 120)) {
            assert_color(
                &enlarged,
                at.x,
                at.y,
                Srgba::from_u8_array(small[(at.x / 4, at.y / 4)].0),
            );
        }
    }
}
