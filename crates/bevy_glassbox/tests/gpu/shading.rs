//! The simple lighting models, against their formulas.

use crate::support::{compare::assert_color, scenes::wavy_texture, *};
use bevy::prelude::*;
use bevy_glassbox::prelude::*;

const BASE: LinearRgba = LinearRgba::rgb(0.8, 0.4, 0.1);

fn scaled(factor: f32) -> LinearRgba {
    (BASE * factor).with_alpha(1.0)
}

#[test]
fn lambert_is_base_times_the_cosine_or_the_floor() {
    let mut rig = Rig::new(33, 33);
    rig.look(Vec3::Z * 2.0, Vec3::ZERO).set(Shading::Lambert);
    rig.spawn(Rectangle::default(), Color::from(BASE), ());
    for (degrees, floor, expected) in [
        (0.0, 0.1, 1.0),
        (60.0, 0.1, 0.5),
        (89.0, 0.1, 0.1),
        (150.0, 0.3, 0.3),
    ] {
        let light = rig.light_from(Quat::from_rotation_y(f32::to_radians(degrees)) * Vec3::Z);
        for msaa in SAMPLE_COUNTS {
            assert_color(
                &rig.set((
                    msaa,
                    Lighting {
                        ambient_floor: floor,
                        ..default()
                    },
                ))
                .picture(),
                16,
                16,
                scaled(expected),
            );
        }
        rig.world_mut().despawn(light);
    }

    // (3, 0, 4) is at cos = 4/5 from the normal. A spot light there that points away adds nothing.
    let place = Transform::from_xyz(3.0, 0.0, 4.0);
    rig.world_mut().spawn((PointLight::default(), place));
    rig.world_mut()
        .spawn((SpotLight::default(), place.looking_to(Vec3::X, Vec3::Y)));
    let in_range = (1.0 - (5.0_f32 / 20.0).powi(4)).powi(2);
    assert_color(&rig.picture(), 16, 16, scaled(0.8 * in_range));
}

#[test]
fn normals_stay_upright_under_uneven_scale_and_without_an_attribute() {
    let mut rig = Rig::new(33, 33);
    rig.look(Vec3::Z * 4.0, Vec3::ZERO)
        .set(Shading::Lambert)
        .light_from(Vec3::Z);
    // The plane x + z = 0, stretched to twice its width, is x / 2 + z = 0.
    let slope = Rectangle::default()
        .mesh()
        .build()
        .rotated_by(Quat::from_rotation_y(45_f32.to_radians()));
    for mesh in [
        slope.clone(),
        slope.with_removed_attribute(Mesh::ATTRIBUTE_NORMAL),
    ] {
        let entity = rig.spawn(
            mesh,
            Color::from(BASE),
            Transform::from_scale(vec3(2.0, 1.0, 1.0)),
        );
        assert_color(&rig.picture(), 16, 16, scaled(1.0 / 1.25_f32.sqrt()));
        rig.world_mut().despawn(entity);
    }
}

#[test]
fn unlit_is_the_base_colour_times_the_texture() {
    let mut rig = Rig::new(64, 64);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let texture = wavy_texture(&mut rig);
    let texels = rig
        .world()
        .resource::<Assets<Image>>()
        .get(&texture)
        .unwrap()
        .clone();
    let material = StandardMaterial {
        base_color_texture: Some(texture),
        ..Color::from(BASE).into()
    };
    rig.spawn(
        Rectangle::from_length(64.0),
        material,
        Transform::from_translation(at_pixel(32.0, 32.0)),
    );
    let picture = rig.picture();
    for (x, y) in [(0, 0), (7, 20), (40, 55), (63, 63)] {
        let texel = texels.get_color_at(x, y).unwrap().to_linear();
        assert_color(
            &picture,
            x,
            y,
            LinearRgba::from_vec4(texel.to_vec4() * BASE.to_vec4()),
        );
    }
}

#[test]
fn colours_are_interpolated_in_space_not_on_the_screen() {
    let mut rig = Rig::new(100, 100);
    rig.set((Shading::Unlit, right_angle_lens()));
    // A floor one unit down, from behind the eye to 20 ahead, whose grey level is (2 - z) / 22.
    let corners = [
        vec3(-30.0, -1.0, 2.0),
        vec3(30.0, -1.0, 2.0),
        vec3(0.0, -1.0, -20.0),
    ];
    let greys = corners.map(|corner| Vec3::splat((2.0 - corner.z) / 22.0).extend(1.0));
    rig.spawn(
        triangles(corners).with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, greys.to_vec()),
        Color::WHITE,
        (),
    );
    for rasterizer in RASTERIZERS {
        let picture = rig.set(raster_by(rasterizer)).picture();
        for row in 54..100 {
            let distance = 50.0 / (row as f32 + 0.5 - 50.0);
            assert_color(&picture, 50, row, LinearRgba::gray((2.0 + distance) / 22.0));
        }
    }
}
