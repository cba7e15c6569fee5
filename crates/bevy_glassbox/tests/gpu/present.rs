//! Colour formats, palettes and dithering.

use crate::support::{compare::assert_color, *};
use bevy::{camera::Hdr, prelude::*};
use bevy_glassbox::prelude::*;

/// The left half of the picture is `color`, and the right half is clear.
fn half_filled(color: impl Into<Color>) -> Rig {
    let mut rig = Rig::new(64, 32);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    rig.spawn(
        window_rect(Rect::new(0.0, 0.0, 32.0, 32.0), 50.0),
        color.into(),
        (),
    );
    rig
}

#[test]
fn each_format_keeps_its_bits() {
    let mut rig = half_filled(Srgba::rgb_u8(100, 150, 200));
    // 100, 150 and 200 of 255 are 12.2, 18.2 and 24.3 of 31.
    let picture = rig
        .set(Present {
            format: ColorFormat::Rgb16,
            ..default()
        })
        .picture();
    assert_color(
        &picture,
        5,
        5,
        Srgba::from_vec3(vec3(12.0, 18.0, 24.0) / 31.0),
    );
    assert_color(&picture, 40, 5, Srgba::NONE);
    let picture = rig
        .set(Present {
            format: ColorFormat::Rgb24,
            ..default()
        })
        .picture();
    assert_color(&picture, 5, 5, Srgba::rgb_u8(100, 150, 200));
    assert_color(&picture, 40, 5, Srgba::BLACK);
}

#[test]
fn the_float_format_holds_values_past_one_and_gives_the_camera_back() {
    let bright = LinearRgba::rgb(4.0, 0.5, 0.25);
    let mut rig = half_filled(bright);
    rig.set(Present {
        format: ColorFormat::Float,
        ..default()
    });
    assert_eq!(rig.ask_about::<PixelHistory>(uvec2(5, 9)).presented, bright);
    rig.set(Present::default());
    assert_eq!(
        rig.ask_about::<PixelHistory>(uvec2(5, 9)).presented.red,
        1.0
    );
    assert!(rig.world().get::<Hdr>(rig.camera).is_none());
}

#[test]
fn a_palette_gives_the_nearest_colour_and_dithering_keeps_the_mean() {
    let mut rig = half_filled(Srgba::rgb_u8(64, 64, 64));
    let palette = vec![Srgba::WHITE, Srgba::BLACK];
    for (format, palette, steps) in [
        (ColorFormat::Rgba32, palette, 1.0),
        (ColorFormat::Rgb16, Vec::new(), 31.0),
    ] {
        let level: f32 = 64.0 / 255.0 * steps;
        for (dither, mean, tolerance) in [
            (Dither::None, level.round(), 0.0),
            (Dither::Ordered, level, 1.0 / 32.0),
            (Dither::Noise, level, 0.05),
        ] {
            let picture = rig
                .set(Present {
                    format,
                    palette: palette.clone(),
                    dither,
                    ..default()
                })
                .picture();
            let levels = all_pixels(uvec2(32, 32))
                .map(|at| (f32::from(picture[(at.x, at.y)][1]) / 255.0 * steps).round());
            let levels = Vec::from_iter(levels);
            assert!(levels.iter().all(|found| (found - level).abs() < 1.0));
            let found = levels.iter().sum::<f32>() / 1024.0;
            assert!(
                (found - mean).abs() <= tolerance,
                "{format:?}, {dither:?}: {found}, not {mean}"
            );
        }
    }
}
