//! The interpolation modes and texture filters.

use crate::support::{compare::assert_color, scenes::mipmapped_texture, *};
use bevy::{
    image::{ImageSampler, ToExtents},
    prelude::*,
    render::render_resource::{TextureDimension, TextureFormat},
};
use bevy_glassbox::prelude::*;

#[test]
fn colours_are_mixed_in_space_on_the_screen_or_not_at_all() {
    let mut rig = Rig::new(64, 64);
    rig.set((right_angle_lens(), Shading::Unlit));
    // On the screen: (0, 0), (0, 64) and (64, 64), at distances 1, 2 and 4.
    let corners = [
        vec3(-1.0, 1.0, -1.0),
        vec3(-2.0, -2.0, -2.0),
        vec3(4.0, -4.0, -4.0),
    ];
    let colors =
        [LinearRgba::RED, LinearRgba::GREEN, LinearRgba::BLUE].map(LinearRgba::to_f32_array);
    rig.spawn(
        triangles(corners).with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors.to_vec()),
        Color::WHITE,
        (),
    );
    let on_screen = vec3(64.0 - 40.5, 40.5 - 20.5, 20.5) / 64.0;
    let over_w = on_screen / vec3(1.0, 2.0, 4.0);
    for (mode, weights) in [
        (Interpolation::Perspective, over_w / over_w.element_sum()),
        (Interpolation::Affine, on_screen),
        (Interpolation::Flat, Vec3::X),
    ] {
        assert_color(
            &rig.set(Interpolate { mode, ..default() }).picture(),
            20,
            40,
            LinearRgba::from_vec3(weights),
        );
    }
}

fn textured_square(rig: &mut Rig, side: f32, texture: Handle<Image>) {
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let material = StandardMaterial {
        base_color_texture: Some(texture),
        ..default()
    };
    rig.spawn(
        Rectangle::from_length(side),
        material,
        Transform::from_translation(at_pixel(side / 2.0, side / 2.0)),
    );
}

#[test]
fn the_nearest_filter_does_not_blend_texels() {
    let mut rig = Rig::new(32, 32);
    let texels = vec![0, 0, 0, 255, 255, 255, 255, 255];
    let mut image = Image::new(
        uvec2(2, 1).to_extents(),
        TextureDimension::D2,
        texels,
        TextureFormat::Rgba8UnormSrgb,
        default(),
    );
    image.sampler = ImageSampler::linear();
    let texture = rig.world_mut().add_asset(image);
    textured_square(&mut rig, 32.0, texture);
    // The texels' centres are at x = 8 and 24.
    assert_color(&rig.picture(), 15, 9, LinearRgba::gray(7.5 / 16.0));
    let nearest = rig
        .set(Interpolate {
            filter: TextureFilter::Nearest,
            ..default()
        })
        .picture();
    assert_color(&nearest, 15, 9, LinearRgba::BLACK);
    assert_color(&nearest, 16, 9, LinearRgba::WHITE);
}

#[test]
fn without_mipmaps_a_small_texture_is_read_at_full_size() {
    let mut rig = Rig::new(32, 32);
    let texture = mipmapped_texture(&mut rig);
    // Four texels to a pixel call for level 2, and each level has a hue of 45 degrees more.
    textured_square(&mut rig, 32.0, texture);
    assert_color(&rig.picture(), 3, 3, Color::hsl(90.0, 0.6, 0.65));
    let level = rig.winner_at(3, 9).mip_level.unwrap();
    assert!((level - 2.0).abs() < 1e-3);
    assert_color(
        &rig.set(Interpolate {
            filter: TextureFilter::NoMipmaps,
            ..default()
        })
        .picture(),
        3,
        3,
        Color::hsl(0.0, 0.6, 0.65),
    );
}
