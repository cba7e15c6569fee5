//! The false-colour pictures, and the pass times.

use crate::support::{compare::assert_color, *};
use bevy::prelude::*;
use bevy_glassbox::{
    prelude::*,
    probe::{Look, PassTimes, Picture},
};
use image::RgbaImage;

fn paint(rig: &mut Rig, look: Look, region: Option<Rect>) -> RgbaImage {
    let (camera, size) = (rig.camera, rig.size);
    rig.picture_by(size, |target| Picture {
        camera,
        look,
        target,
        region,
    })
}

/// Whether a pixel has the hue of an entry of the legend, however it is lit.
fn shows(picture: &RgbaImage, x: u32, y: u32, look: Look, entry: usize) -> bool {
    let found = LinearRgba::from(Srgba::from_u8_array(picture[(x, y)].0)).to_vec3();
    found.angle_between(LinearRgba::from(look.legend()[entry].0).to_vec3()) < 0.03
}

#[test]
fn each_look_shows_what_its_legend_says() {
    let mut rig = Rig::new(128, 64);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    // A large square that runs off the screen, and two small ones in the same place in front of it.
    rig.spawn(
        window_rect(Rect::new(-64.0, 0.0, 64.0, 64.0), 75.0),
        Color::WHITE,
        (),
    );
    for _ in 0..2 {
        rig.spawn(
            window_rect(Rect::new(40.0, 40.0, 56.0, 56.0), 25.0),
            Color::srgb(0.2, 0.4, 0.6),
            (),
        );
    }
    let (large, small) = ((20, 10), (52, 44));
    for (look, on_large, on_small) in [
        (Look::Clipped, 1, 0),
        (Look::Facing, 0, 0),
        (Look::Rasterizer, 1, 0),
        (Look::ZFighting, 0, 1),
        (Look::MipLevel, 4, 4),
        (Look::AffineError, 0, 0),
        (Look::Depth, 1, 0),
        (Look::Vertices, 0, 0),
    ] {
        let picture = paint(&mut rig, look, None);
        assert!(
            shows(&picture, large.0, large.1, look, on_large),
            "{look:?}"
        );
        assert!(
            shows(&picture, small.0, small.1, look, on_small),
            "{look:?}"
        );
    }
    assert!(shows(
        &paint(&mut rig, Look::TriangleSize, None),
        large.0,
        large.1,
        Look::TriangleSize,
        3
    ));
    assert!(shows(
        &paint(&mut rig, Look::Overdraw, None),
        large.0,
        large.1,
        Look::Overdraw,
        0
    ));
    assert_color(
        &paint(&mut rig, Look::VertexColors, None),
        large.0,
        large.1,
        Srgba::WHITE,
    );
    let weights = LinearRgba::from_vec3(vec3(3.5, 4.5, 8.0) / 16.0);
    assert_color(
        &paint(&mut rig, Look::Barycentrics, None),
        small.0,
        small.1,
        weights,
    );
    let normal = paint(&mut rig, Look::Normals, None)[large];
    assert!(normal[0] == normal[1] && normal[0].abs_diff(128) < 3 && normal[2] == 255);
    assert!(paint(&mut rig, Look::RawDepth, None)[small][0].abs_diff(191) < 3);
    assert_color(
        &paint(&mut rig, Look::Channel(1), None),
        small.0,
        small.1,
        Srgba::gray(0.4),
    );

    // Eight times as large, with the small squares' corner at (32, 16).
    let enlarged = paint(
        &mut rig,
        Look::Presented,
        Some(Rect::new(36.0, 38.0, 52.0, 46.0)),
    );
    assert_color(&enlarged, 31, 16, Srgba::WHITE);
    assert_color(&enlarged, 32, 16, Srgba::rgb(0.2, 0.4, 0.6));
}

#[test]
fn a_triangle_has_one_colour_and_uvs_repeat() {
    let mut rig = Rig::new(64, 64);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let square = window_rect(Rect::new(0.0, 0.0, 64.0, 64.0), 50.0)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, vec![vec2(0.25, 1.5); 4]);
    rig.spawn(square, Color::WHITE, ());

    let triangles = paint(&mut rig, Look::Triangles, None);
    assert_eq!(triangles[(40, 10)], triangles[(55, 30)]);
    assert_ne!(triangles[(40, 10)], triangles[(10, 40)]);
    let uv = paint(&mut rig, Look::Uv, None)[(40, 10)];
    assert!(uv[0].abs_diff(64) < 4 && uv[1].abs_diff(128) < 4 && uv[2] == 0);
}

#[test]
fn every_pass_is_timed_where_the_adapter_has_timestamps() {
    for mut rig in [Rig::new(64, 64), Rig::on_least_adapter(64, 64)] {
        let has_timestamps = features(&rig).contains(wgpu::Features::TIMESTAMP_QUERY);
        let passes = if has_timestamps { 5 } else { 0 };
        rig.look(Vec3::Z * 3.0, Vec3::ZERO).set(Shading::Unlit);
        rig.spawn(Sphere::default(), Color::WHITE, ());
        assert_eq!(rig.ask::<PassTimes>().passes.len(), passes);
    }
}
