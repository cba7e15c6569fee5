//! What Bevy draws beside, behind and over our meshes, and what it makes of them afterwards.

use super::{sets::*, trial::*};
use crate::support::{scenes::wavy_texture, *};
use bevy::{
    anti_alias::taa::TemporalAntiAliasing,
    camera::Hdr,
    ecs::system::RunSystemOnce,
    light::Skybox,
    pbr::{
        ContactShadows, ExtendedMaterial, Lightmap, MaterialExtension, ScreenSpaceAmbientOcclusion,
    },
    post_process::{bloom::Bloom, dof::DepthOfField, motion_blur::MotionBlur},
    prelude::*,
    render::render_resource::AsBindGroup,
};
use bevy_glassbox::prelude::*;

/// The table, lit, with a pattern on everything so that a blur shows.
fn patterned_table(trial: Trial) -> (Trial, [Entity; 3]) {
    let (mut trial, table) = lit_table(trial);
    let ramps = trial.ramps();
    for entity in table {
        trial.edit_material(entity, |it| it.base_color_texture = Some(ramps.clone()));
    }
    (trial, table)
}

/// A pane that passes through the ball and the block.
fn add_pane(trial: &mut Trial, material: StandardMaterial) -> Entity {
    let pane = with_second_uvs(Cuboid::new(2.4, 1.2, 0.1).into());
    let pane = trial.add(pane, material, at(0.0, 0.7, 0.3));
    trial.leave_to_bevy(pane);
    pane
}

#[test]
fn blended_and_transmissive_materials() {
    let (mut trial, _) = patterned_table(Trial::new());
    trial.set(Msaa::Sample4);
    let tinted = |alpha_mode| StandardMaterial {
        alpha_mode,
        ..Color::srgba(0.2, 0.9, 0.4, 0.5).into()
    };
    let glass = StandardMaterial {
        specular_transmission: 0.9,
        thickness: 0.3,
        // Rough glass is blurred with noise that changes from frame to frame.
        perceptual_roughness: 0.0,
        ..default()
    };
    for (what, material) in [
        ("blending", tinted(AlphaMode::Blend)),
        ("adding", tinted(AlphaMode::Add)),
        ("multiplying", tinted(AlphaMode::Multiply)),
        ("alpha to coverage", tinted(AlphaMode::AlphaToCoverage)),
        ("glass", glass),
    ] {
        let mut pane = Entity::PLACEHOLDER;
        trial.check(what, |trial| pane = add_pane(trial, material));
        trial.despawn(pane);
    }
}

#[test]
fn a_blended_mesh_is_in_the_pixel_history() {
    let mut trial = Trial::new();
    let [floor, ..] = trial.set_table();
    let pane = add_pane(&mut trial, Color::srgba(0.2, 0.9, 0.4, 0.5).into());
    trial.picture();
    // The middle of the picture looks through the pane, between the ball and the block.
    let fragments = trial.ask_about::<PixelHistory>(uvec2(64, 48)).fragments;
    for (entity, is_bevys) in [(floor, false), (pane, true)] {
        let fragment = fragments.iter().find(|it| it.id.entity == entity);
        assert_eq!(fragment.unwrap().left_to_bevy.is_some(), is_bevys);
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Extension {}

impl MaterialExtension for Extension {}

#[test]
fn extended_materials_and_lightmaps() {
    type Extended = ExtendedMaterial<StandardMaterial, Extension>;
    let app = test_app((GlassboxPlugins, MaterialPlugin::<Extended>::default()));
    let (mut trial, _) = patterned_table(Trial::on(Rig::in_app(app, 128, 96)));

    let mut pane = Entity::PLACEHOLDER;
    trial.check("an extended material", |trial| {
        pane = add_pane(trial, default());
        let extended = trial.world_mut().add_asset::<Extended>(Extended {
            base: Color::srgb(0.2, 0.9, 0.4).into(),
            extension: Extension {},
        });
        (trial.world_mut().entity_mut(pane))
            .remove::<MeshMaterial3d<StandardMaterial>>()
            .insert(MeshMaterial3d(extended));
    });
    trial.despawn(pane);

    let baked = StandardMaterial {
        lightmap_exposure: 3000.0,
        ..Color::srgb(0.3, 0.3, 0.3).into()
    };
    let (pane, image) = (add_pane(&mut trial, baked.clone()), trial.ramps());
    trial.check("a lightmap", |trial| {
        // Bevy keeps the old pipeline for a mesh that it has drawn without one.
        trial.despawn(pane);
        let pane = add_pane(trial, baked);
        trial.put(pane, Lightmap { image, ..default() });
    });
}

#[test]
fn ui_a_skybox_bloom_and_depth_of_field() {
    let (mut trial, [_, ball, _]) = patterned_table(Trial::new());
    trial.set((Hdr, IsDefaultUiCamera));
    trial.check("UI", |trial| {
        let node = Node {
            width: percent(45),
            height: percent(60),
            ..default()
        };
        let tint = BackgroundColor(Color::srgba(1.0, 0.5, 0.0, 0.6));
        trial.world_mut().spawn((node, tint));
    });
    trial.check("a skybox", |trial| {
        let [top, middle, bottom] = [220.0, 180.0, 90.0].map(|hue| Color::hsl(hue, 0.7, 0.5));
        let mut images = trial.world_mut().resource_mut::<Assets<Image>>();
        let sky = EnvironmentMapLight::hemispherical_gradient(&mut images, top, middle, bottom);
        trial.set(Skybox {
            image: Some(sky.specular_map),
            brightness: 800.0,
            ..default()
        });
    });
    trial.edit_material(ball, |it| it.emissive = LinearRgba::rgb(8.0, 2.0, 0.0));
    trial.check("bloom", |trial| {
        trial.set(Bloom {
            max_mip_dimension: 64,
            ..Bloom::NATURAL
        });
    });
    trial.check("depth of field", |trial| {
        trial.set(DepthOfField {
            focal_distance: 3.0,
            aperture_f_stops: 0.005,
            ..default()
        });
    });
}

#[test]
fn ambient_occlusion_and_contact_shadows_read_our_prepass() {
    let mut trial = Trial::new();
    let [floor, _, block] = trial.set_table();
    trial.set(AmbientLight {
        brightness: 1000.0,
        ..default()
    });
    let has_ssao = limits(&trial).max_storage_textures_per_shader_stage >= 5;
    trial.check_if(has_ssao, "SSAO", |trial| {
        trial.set(ScreenSpaceAmbientOcclusion::default());
    });
    // Ambient light hardly depends on the normal, so this shows through the prepass.
    trial.edit_mesh(floor, |mesh| mesh.generate_tangents().unwrap());
    let wavy = wavy_texture(&mut trial);
    trial.check("SSAO over a normal map", |trial| {
        trial.edit_material(floor, |it| it.normal_map_texture = Some(wavy));
    });
    let lace = trial.lace();
    trial.edit_material(block, |it| it.base_color_texture = Some(lace));
    trial.check("SSAO through a mask", |trial| {
        trial.edit_material(block, |it| it.alpha_mode = AlphaMode::Mask(0.5));
    });

    let sun = trial.light_from(vec3(2.0, 1.0, -0.5));
    trial.edit(sun, |it: &mut DirectionalLight| {
        it.shadow_maps_enabled = true;
        it.contact_shadows_enabled = true;
    });
    use_small_shadow_maps(&mut trial);
    trial.put(block, bevy::light::NotShadowCaster);
    let contact_shadows = ContactShadows {
        length: 0.8,
        thickness: 0.5,
        ..default()
    };
    trial.unset::<ScreenSpaceAmbientOcclusion>();
    trial.check_film(
        "contact shadows",
        |_, _| {},
        |trial| {
            trial.set(contact_shadows);
        },
    );
}

#[test]
fn motion_blur_and_taa_read_our_motion_vectors() {
    let (mut trial, [_, ball, block]) = patterned_table(Trial::new());
    let pose = |rig: &mut Rig, frame: u32| {
        let t = frame as f32;
        rig.put(ball, at(-0.7, 0.6 + 0.1 * t, 0.1));
        rig.put(
            block,
            at(0.8, 0.5, 0.0).with_rotation(Quat::from_rotation_y(0.3 * t)),
        );
        // Rolled: TAA follows the nearest neighbour, and on a level floor left and right would tie.
        rig.set(at(0.1 * t, 2.2, 3.2).looking_at(0.3 * Vec3::Y, vec3(0.2, 1.0, 0.0)));
        let camera = rig.camera;
        if let Some(mut taa) = rig.world_mut().get_mut::<TemporalAntiAliasing>(camera) {
            taa.reset = frame == 0;
        }
    };
    trial.check_film("motion blur", pose, |trial| {
        trial.set(MotionBlur {
            shutter_angle: 1.0,
            samples: 3,
        });
    });
    trial.unset::<MotionBlur>();
    trial.check_film("TAA", pose, |trial| {
        trial.set(TemporalAntiAliasing::default());
    });
}

#[test]
fn picking_finds_what_each_pixel_shows() {
    let mut trial = Trial::new();
    let table = trial.set_table();
    trial.set(Shading::Unlit).picture();
    trial.assert_who_drew();
    let pixels = trial.ask::<Pixels>();
    let probes = || {
        (2..96)
            .step_by(4)
            .flat_map(|y| (2..128).step_by(4).map(move |x| uvec2(x, y)))
    };
    let shown = Vec::from_iter(probes().map(|at| Some(pixels.at(at)?[0].hit?.entity)));

    // By default only what some view sees is picked, so this fails if we hide what we draw.
    let pick = move |mut rays: MeshRayCast, camera: Single<(&Camera, &GlobalTransform)>| {
        Vec::from_iter(probes().map(|at| {
            let ray = camera.0.viewport_to_world(camera.1, at.as_vec2() + 0.5);
            Some(rays.cast_ray(ray.unwrap(), &default()).first()?.0)
        }))
    };
    let picked = trial.world_mut().run_system_once(pick).unwrap();
    assert!(table.iter().all(|&entity| picked.contains(&Some(entity))));
    let agreeing = picked.iter().zip(&shown).filter(|(a, b)| a == b).count();
    assert!(
        agreeing * 100 >= shown.len() * 99,
        "{agreeing} of {}",
        shown.len()
    );
}
