//! The three ways a scene is lit.

use std::f32::consts::PI;

use bevy::{camera::Exposure, light::CascadeShadowConfigBuilder, prelude::*};

use super::View;

/// One white light, and no other.
pub fn single(world: &mut World, towards: Dir3) {
    world.insert_resource(GlobalAmbientLight::NONE);
    world.spawn(directional("Light", *towards, Color::WHITE, 1.0));
}

/// Key, fill and rim lights that follow the camera, so that they show the shape from any side.
pub fn rig(world: &mut World, camera: Entity) {
    // Ambient light is all that a smooth metal has to reflect.
    world.insert_resource(ambient(Color::WHITE, 0.35));
    for (name, towards, strength) in [
        ("Key light", Vec3::new(-0.5, 0.6, 0.65), 1.0),
        ("Fill light", Vec3::new(0.8, -0.1, 0.55), 0.25),
        ("Rim light", Vec3::new(0.45, 0.5, -0.75), 0.35),
    ] {
        world.spawn((
            directional(name, towards, Color::WHITE, strength),
            ChildOf(camera),
        ));
    }
}

/// A warm sun with shadows, and a cool sky.
pub fn daylight(world: &mut World, view: &View) {
    let sky = Color::srgb(0.82, 0.89, 1.0);
    world.insert_resource(ambient(sky, 0.5));
    world.spawn(directional("Sky", Vec3::new(0.9, 0.35, 0.25), sky, 0.3));

    let warm = Color::srgb(1.0, 0.95, 0.86);
    let (name, transform, mut sun) = directional("Sun", Vec3::new(-0.55, 0.8, 0.6), warm, 1.4);
    sun.shadow_maps_enabled = true;
    let shadows = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: 0.0,
        maximum_distance: view.distance() + 2.0 * view.radius,
        ..default()
    };
    world.spawn((name, transform, sun, shadows.build()));
}

/// At a `strength` of 1, a matt surface that faces the light is exposed to its base colour.
fn directional(
    name: &'static str,
    towards: Vec3,
    color: Color,
    strength: f32,
) -> (Name, Transform, DirectionalLight) {
    (
        Name::new(name),
        Transform::IDENTITY.looking_to(-towards, towards.any_orthogonal_vector()),
        DirectionalLight {
            color,
            illuminance: strength * PI / Exposure::default().exposure(),
            ..default()
        },
    )
}

fn ambient(color: Color, strength: f32) -> GlobalAmbientLight {
    GlobalAmbientLight {
        color,
        brightness: strength / Exposure::default().exposure(),
        ..default()
    }
}
