//! Flat, Gouraud and Blinn-Phong shading, haze, and the terms one by one.

use crate::support::{compare::assert_color, *};
use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_glassbox::prelude::*;

const BASE: Vec3 = vec3(0.5, 0.3, 0.1);

/// A triangle that faces the camera, with normals that do not. Returns them, and the weights at pixel (8, 20).
fn bent_triangle(rig: &mut Rig) -> ([Vec3; 3], Vec3) {
    let normals = [
        vec3(0.0, 0.6, 0.8),
        vec3(-0.6, 0.0, 0.8),
        vec3(0.8, 0.0, 0.6),
    ];
    let mesh = triangles([
        at_pixel(0.0, 0.0),
        at_pixel(0.0, 32.0),
        at_pixel(32.0, 32.0),
    ]);
    rig.use_pixel_coordinates().spawn(
        mesh.with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals.to_vec()),
        Color::from(LinearRgba::from_vec3(BASE)),
        (),
    );
    (normals, vec3(11.5, 12.0, 8.5) / 32.0)
}

#[track_caller]
fn assert_shows(rig: &mut Rig, expected: Vec3) {
    assert_color(&rig.picture(), 8, 20, LinearRgba::from_vec3(expected));
}

#[test]
fn each_simple_model_is_its_formula() {
    let mut rig = Rig::new(32, 32);
    let (normals, weights) = bent_triangle(&mut rig);
    let l = vec3(0.8, 0.0, 0.6);
    rig.light_from(l);
    let n = (Mat3::from_cols(normals[0], normals[1], normals[2]) * weights).normalize();
    let at_corners = Vec3::from_array(normals.map(|normal| normal.dot(l).max(0.1)));
    let highlight = 0.4 * n.dot((l + Vec3::Z).normalize()).powi(8);
    let lighting = Lighting {
        specular: 0.4,
        shininess: 8.0,
        ..default()
    };
    assert_shows(rig.set((lighting, Shading::Flat)), BASE * 0.6);
    assert_shows(rig.set(Shading::Gouraud), BASE * at_corners.dot(weights));
    assert_shows(rig.set(Shading::Lambert), BASE * n.dot(l));
    assert_shows(rig.set(Shading::BlinnPhong), BASE * n.dot(l) + highlight);

    let terms = rig.winner_at(8, 20).terms.unwrap();
    assert_near(terms.diffuse, BASE * n.dot(l), 1e-3);
    assert_near(terms.specular, Vec3::splat(highlight), 1e-3);
    assert_near(terms.normal, n, 1e-3);
    assert_near(terms.to_light, l, 1e-4);
    for (show, expected) in [
        (Term::Base, BASE),
        (Term::Ambient, BASE * (0.9 - n.dot(l))),
        (Term::Diffuse, BASE * n.dot(l)),
        (Term::Specular, Vec3::splat(highlight)),
        (Term::Emissive, Vec3::ZERO),
    ] {
        assert_shows(
            rig.set(Lighting {
                show,
                ambient_floor: 0.9,
                ..lighting
            }),
            expected,
        );
    }
}

#[test]
fn haze_grows_with_distance() {
    let mut rig = Rig::new(32, 32);
    bent_triangle(&mut rig);
    let kept = ops::exp(-0.02 * at_pixel(8.5, 20.5).length());
    let lighting = Lighting {
        haze: 0.02,
        haze_color: Srgba::BLUE,
        ..default()
    };
    assert_shows(
        rig.set((Shading::Unlit, lighting)),
        Vec3::Z.lerp(BASE, kept),
    );
    assert_shows(
        rig.set(Lighting {
            show: Term::Haze,
            ..lighting
        }),
        Vec3::splat(1.0 - kept),
    );
}

#[test]
fn the_terms_of_pbr_are_what_bevy_draws_with_the_others_taken_away() {
    let mut rig = Rig::new(32, 32);
    rig.use_pixel_coordinates().set((
        Tonemapping::None,
        bevy::core_pipeline::tonemapping::DebandDither::Disabled,
    ));
    let glowing = StandardMaterial {
        emissive: LinearRgba::rgb(0.0, 0.05, 0.1),
        ..Color::from(LinearRgba::from_vec3(BASE)).into()
    };
    rig.spawn(
        window_rect(Rect::new(0.0, 0.0, 32.0, 32.0), 50.0),
        glowing,
        (),
    );
    let light = rig.light_from(vec3(2.0, 0.0, 1.0));
    rig.world_mut()
        .get_mut::<DirectionalLight>(light)
        .unwrap()
        .illuminance = 3000.0;
    rig.picture();
    let terms = rig.winner_at(8, 20).terms.unwrap();
    assert_near(terms.emissive, vec3(0.0, 0.05, 0.1), 1e-4);
    assert!(
        terms.diffuse.x > 0.1 && terms.specular.x > 0.001 && terms.ambient.x > 0.01,
        "{terms:?}"
    );

    rig.unset::<Glassbox>();
    assert_shows(
        &mut rig,
        terms.ambient + terms.diffuse + terms.specular + terms.emissive,
    );
    rig.world_mut().despawn(light);
    assert_shows(&mut rig, terms.ambient + terms.emissive);
}
