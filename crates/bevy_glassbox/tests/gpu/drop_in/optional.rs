//! What is behind Bevy's optional cargo features. With those on, Bevy needs more textures than
//! wgpu's default limits allow, so the workspace leaves them off and `scripts/check-platforms` has a
//! step for these tests. They set fields by name, to compile either way.

use super::{sets::*, trial::*};
use crate::support::{features, scenes::wavy_texture};
use bevy::{
    light::{ClusteredDecal, DirectionalLightTexture, RectLight, SpotLightTexture},
    mesh::UvChannel,
    prelude::*,
    reflect::structs::{GetField, Struct},
};

fn set<T: Reflect + Clone>(target: &mut impl Struct, field: &str, value: &T) {
    *target.get_field_mut(field).expect(field) = value.clone();
}

#[test]
#[ignore = "scripts/check-platforms optional"]
fn specular_clearcoat_and_anisotropy_textures() {
    let (mut trial, ball) = lit_ball();
    let (ramps, wavy) = (Some(trial.ramps()), Some(wavy_texture(&mut trial)));
    let chequer = Some(trial.paint(|x, y| [(x / 2 + y / 2) % 2 * 255; 4]));
    // Each alone, so that nothing else makes the material read its UVs.
    for (name, texture, [reflectance, clearcoat, anisotropy]) in [
        ("specular", &chequer, [2.0, 0.0, 0.0]),
        ("specular_tint", &ramps, [2.0, 0.0, 0.0]),
        ("clearcoat", &chequer, [0.5, 1.0, 0.0]),
        ("clearcoat_roughness", &ramps, [0.5, 1.0, 0.0]),
        ("clearcoat_normal", &wavy, [0.5, 1.0, 0.0]),
        ("anisotropy", &ramps, [2.0, 0.0, 1.0]),
    ] {
        let factors = |it: &mut StandardMaterial| {
            it.base_color = Color::srgb(0.2, 0.1, 0.1);
            (it.reflectance, it.clearcoat) = (reflectance, clearcoat);
            it.anisotropy_strength = anisotropy;
        };
        let [texture_field, channel_field] =
            ["texture", "channel"].map(|it| format!("{name}_{it}"));
        check_in_turn(
            &mut trial,
            ball,
            &[
                (name, &factors),
                (&texture_field, &|it| set(it, &texture_field, texture)),
                (&channel_field, &|it| {
                    set(it, &channel_field, &UvChannel::Uv1)
                }),
            ],
        );
    }
    check_in_turn(
        &mut trial,
        ball,
        &[("a second UV set for a texture that is not there", &|it| {
            it.base_color_texture = ramps.clone();
            set(it, "specular_channel", &UvChannel::Uv1);
        })],
    );
}

#[test]
#[ignore = "scripts/check-platforms optional"]
fn soft_shadows_light_textures_area_lights_and_decals() {
    let mut trial = Trial::new();
    trial.set_table();
    use_small_shadow_maps(&mut trial);
    let has_arrays = features(&trial).contains(wgpu::Features::TEXTURE_BINDING_ARRAY);
    let image = trial.ramps();
    let sun = DirectionalLight {
        shadow_maps_enabled: true,
        ..sun()
    };
    let sun = trial.world_mut().spawn((sun, above(0.5, -2.5))).id();

    trial.check("soft shadows", |trial| {
        trial.edit(sun, |it: &mut DirectionalLight| {
            set(it, "soft_shadow_size", &Some(30.0_f32));
        });
    });
    trial.check_if(has_arrays, "a sun's texture", |trial| {
        let (image, tiled) = (image.clone(), true);
        trial.put(sun, DirectionalLightTexture { image, tiled });
    });
    trial.check("an area light", |trial| {
        let panel = RectLight {
            color: Color::srgb(1.0, 0.6, 0.3),
            intensity: 100_000.0,
            ..default()
        };
        trial.world_mut().spawn((panel, above(-2.0, 1.0)));
    });
    let spot = (SpotLight::default(), above(2.0, 0.5));
    let spot = trial.world_mut().spawn(spot).id();
    trial.check_if(has_arrays, "a spot light's texture", |trial| {
        let image = image.clone();
        trial.put(spot, SpotLightTexture { image });
    });
    trial.check_if(has_arrays, "a decal", |trial| {
        let decal = ClusteredDecal {
            base_color_texture: Some(image),
            ..default()
        };
        let place = Transform::from_scale(Vec3::splat(2.0)).looking_to(Vec3::NEG_Y, Vec3::Z);
        trial.world_mut().spawn((decal, place));
    });
}
