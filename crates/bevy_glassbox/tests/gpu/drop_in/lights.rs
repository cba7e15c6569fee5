//! Lights, shadows, surroundings, and what the camera makes of them.

use super::{sets::*, trial::*};
use crate::support::features;
use bevy::{
    camera::{Exposure, Hdr},
    core_pipeline::tonemapping::Tonemapping,
    light::{IrradianceVolume, NotShadowCaster, NotShadowReceiver},
    prelude::*,
    render::{
        render_resource::{Extent3d, TextureDimension, TextureFormat},
        view::ColorGrading,
    },
};

#[test]
fn every_kind_of_light_and_its_shadows() {
    let mut trial = Trial::new();
    trial.set_table();
    use_small_shadow_maps(&mut trial);
    let [point, spot, directional] = [above(-2.0, 0.0), above(2.0, 0.5), above(0.5, -2.5)]
        .map(|place| trial.world_mut().spawn(place).id());

    let (color, intensity) = (Color::srgb(1.0, 0.6, 0.3), 150_000.0);
    let lamp = PointLight {
        color,
        intensity,
        radius: 0.2,
        ..default()
    };
    trial.check("a point light", |trial| trial.put(point, lamp));
    trial.check("a point light's shadows", |trial| {
        trial.edit(point, |it: &mut PointLight| it.shadow_maps_enabled = true);
    });
    let beam = SpotLight {
        intensity: 300_000.0,
        inner_angle: 0.3,
        outer_angle: 0.5,
        ..default()
    };
    trial.check("a spot light", |trial| trial.put(spot, beam));
    trial.check("a spot light's shadows", |trial| {
        trial.edit(spot, |it: &mut SpotLight| it.shadow_maps_enabled = true);
    });
    trial.check("a sun", |trial| trial.put(directional, sun()));
    trial.check("a sun's shadows", |trial| {
        trial.edit(directional, |it: &mut DirectionalLight| {
            it.shadow_maps_enabled = true
        });
    });
    trial.check("sixty small lights", |trial| {
        for n in 0..60 {
            let light = PointLight {
                color: Color::hsl(n as f32 * 47.0 % 360.0, 1.0, 0.5),
                intensity: 2000.0,
                range: 0.6,
                ..default()
            };
            let place = at(
                (n % 10) as f32 * 0.4 - 1.8,
                0.15,
                (n / 10) as f32 * 0.5 - 1.2,
            );
            trial.world_mut().spawn((light, place));
        }
    });
}

#[test]
fn who_casts_and_who_receives() {
    let mut trial = Trial::new();
    let [floor, ball, _] = trial.set_table();
    use_small_shadow_maps(&mut trial);
    let sun = DirectionalLight {
        shadow_maps_enabled: true,
        ..sun()
    };
    trial.world_mut().spawn((sun, above(0.0, -2.5)));

    trial.check("NotShadowCaster", |trial| trial.put(ball, NotShadowCaster));
    let lace = trial.lace();
    let mut canopy = Entity::PLACEHOLDER;
    trial.check("a caster out of view", |trial| {
        canopy = trial.add(Cuboid::new(2.0, 0.02, 2.0), lace, at(-0.5, 5.0, -4.5));
    });
    trial.check("a masked caster", |trial| {
        trial.edit_material(canopy, |it| it.alpha_mode = AlphaMode::Mask(0.5));
    });
    trial.check("NotShadowReceiver", |trial| {
        trial.put(floor, NotShadowReceiver)
    });
}

#[test]
fn ambient_light_environment_maps_and_probes() {
    let mut trial = Trial::new();
    let [_, ball, _] = trial.set_table();
    trial.edit_material(ball, |it| it.metallic = 1.0);
    let mut surroundings = |hue: f32| {
        let [top, middle, bottom] = [0.0, 60.0, 120.0].map(|it| Color::hsl(hue + it, 0.8, 0.6));
        let mut images = trial.world_mut().resource_mut::<Assets<Image>>();
        EnvironmentMapLight {
            intensity: 600.0,
            ..EnvironmentMapLight::hemispherical_gradient(&mut images, top, middle, bottom)
        }
    };
    let (outdoors, indoors) = (surroundings(200.0), surroundings(0.0));
    let half_of_table = |x| at(x, 0.5, 0.0).with_scale(vec3(2.0, 3.0, 4.0));

    trial.check("ambient light", |trial| {
        trial.set(AmbientLight {
            color: Color::srgb(0.5, 1.0, 0.5),
            brightness: 300.0,
            ..default()
        });
    });
    trial.check("an environment map", |trial| {
        trial.set(outdoors);
    });
    let has_arrays = features(&trial).contains(wgpu::Features::TEXTURE_BINDING_ARRAY);
    trial.check_if(has_arrays, "a reflection probe", |trial| {
        let probe = (LightProbe::new(), indoors, half_of_table(-1.0));
        trial.world_mut().spawn(probe);
    });
    trial.check("an irradiance volume", |trial| {
        // One voxel, with a colour for each of its six sides.
        let size = Extent3d {
            width: 1,
            height: 2,
            depth_or_array_layers: 3,
        };
        let sides = (0..6)
            .flat_map(|n| [n * 50, 250 - n * 50, 40, 255])
            .collect();
        let format = TextureFormat::Rgba8Unorm;
        let voxels = Image::new(size, TextureDimension::D3, sides, format, default());
        let volume = IrradianceVolume {
            voxels: trial.world_mut().add_asset(voxels),
            intensity: 900.0,
            ..default()
        };
        trial.world_mut().spawn((volume, half_of_table(1.0)));
    });
}

#[test]
fn fog_exposure_and_tone_mapping() {
    let mut trial = Trial::new();
    let [_, ball, _] = trial.set_table();
    trial.world_mut().spawn((sun(), above(0.5, -2.5)));

    trial.check("fog that scatters the sun", |trial| {
        trial.set(DistanceFog {
            color: Color::srgb(0.3, 0.5, 0.6),
            directional_light_color: Color::srgb(1.0, 0.8, 0.4),
            directional_light_exponent: 2.0,
            falloff: FogFalloff::Exponential { density: 0.2 },
        });
    });
    trial.check("a material outside the fog", |trial| {
        trial.edit_material(ball, |it| it.fog_enabled = false);
    });
    trial.check("exposure", |trial| {
        trial.set(Exposure { ev100: 8.5 });
    });
    trial.check("colour grading", |trial| {
        let mut grading = ColorGrading::default();
        grading.global.post_saturation = 0.4;
        trial.set(grading);
    });
    for tonemapping in [Tonemapping::AgX, Tonemapping::Reinhard, Tonemapping::None] {
        trial.check(&format!("tone mapping {tonemapping:?}"), |trial| {
            trial.set(tonemapping);
        });
    }
    trial.check("tone mapping after HDR", |trial| {
        trial.set((Hdr, Tonemapping::AcesFitted));
    });
}
