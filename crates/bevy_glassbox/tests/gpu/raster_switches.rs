//! The fill rule, the sub-pixel bits and the resolution, against counting by hand.

use crate::support::{compare::assert_color, *};
use bevy::prelude::*;
use bevy_glassbox::prelude::*;

fn with_and_without_a_mask<T>(
    cases: impl IntoIterator<Item = T> + Clone,
) -> impl Iterator<Item = (AlphaMode, T)> {
    let modes = [AlphaMode::Opaque, AlphaMode::Mask(0.5)];
    modes
        .into_iter()
        .flat_map(move |mode| cases.clone().into_iter().map(move |case| (mode, case)))
}

fn set_alpha_mode(rig: &mut Rig, entity: Entity, alpha_mode: AlphaMode) {
    rig.edit_material(entity, |it| it.alpha_mode = alpha_mode);
    rig.complete_frame().unwrap();
}

#[test]
fn a_mask_still_cuts_under_another_fill_rule() {
    let mut rig = Rig::new(96, 64);
    rig.look(vec3(0.3, 0.6, 1.0), Vec3::ZERO)
        .light_from(Vec3::Y);
    let lace = StandardMaterial {
        alpha_mode: AlphaMode::Mask(0.5),
        ..rig.lace().into()
    };
    // It passes under the camera, so it is clipped.
    rig.spawn(Plane3d::new(Vec3::Y, Vec2::splat(2.0)), lace, ());
    for msaa in SAMPLE_COUNTS {
        // The rules differ only in ties, which are too few to count here.
        rig.set((
            msaa,
            Raster {
                fill_rule: FillRule::Both,
                ..default()
            },
        ))
        .assert_like_bevy(&format!("{msaa:?}"));
    }
}

#[test]
fn the_fill_rule_decides_who_gets_the_samples_on_an_edge() {
    let mut rig = Rig::new(16, 16);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    // All four sides and the diagonal run through centres: 9 x 9 of them.
    let square = rig.spawn(
        window_rect(Rect::new(2.5, 2.5, 10.5, 10.5), 50.0),
        Color::WHITE,
        (),
    );
    for (alpha_mode, rasterizer) in with_and_without_a_mask(RASTERIZERS) {
        set_alpha_mode(&mut rig, square, alpha_mode);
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
                "{rasterizer:?}, {fill_rule:?}, {alpha_mode:?}"
            );
            let is_in_compute = fill_rule != FillRule::TopLeft && alpha_mode == AlphaMode::Opaque;
            assert!(!is_in_compute || counts.by_hardware == 0);
        }
    }
}

#[test]
fn corners_snap_to_the_sub_pixel_grid() {
    let mut rig = Rig::new(16, 4);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let strip = rig.spawn(
        window_rect(Rect::new(2.55, 0.0, 9.6, 4.0), 50.0),
        Color::WHITE,
        (),
    );
    // The sides go to 2.55 and 9.6, to 2.5 and 9.625, to 2.5 and 9.5, and to 3 and 10.
    let cases = [(8, 3..10), (3, 2..10), (1, 2..9), (0, 3..10)];
    for (alpha_mode, (subpixel_bits, columns)) in with_and_without_a_mask(cases) {
        set_alpha_mode(&mut rig, strip, alpha_mode);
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
            "{subpixel_bits} bits, {alpha_mode:?}"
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
