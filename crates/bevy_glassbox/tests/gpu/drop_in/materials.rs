//! Opaque and masked `StandardMaterial`, a field at a time.

use super::{sets::*, trial::*};
use crate::support::{scenes::*, *};
use bevy::{
    core_pipeline::prepass::{DepthPrepass, NormalPrepass},
    image::{ImageAddressMode, ImageFilterMode, ImageSamplerDescriptor},
    math::Affine2,
    mesh::UvChannel,
    prelude::*,
};

#[test]
fn every_factor() {
    let (mut trial, ball) = lit_ball();
    let green = LinearRgba::rgb(0.0, 0.3, 0.1);
    check_in_turn(
        &mut trial,
        ball,
        &[
            ("reflectance", &|it| it.reflectance = 1.0),
            ("a specular tint", &|it| it.specular_tint = green.into()),
            ("metal", &|it| it.metallic = 1.0),
            ("roughness", &|it| it.perceptual_roughness = 0.7),
            ("anisotropy", &|it| it.anisotropy_strength = 0.9),
            ("a clear coat", &|it| it.clearcoat = 1.0),
            ("a smooth coat", &|it| {
                it.clearcoat_perceptual_roughness = 0.2
            }),
            ("emission", &|it| it.emissive = green),
            ("exposed emission", &|it| it.emissive_exposure_weight = 1.0),
            ("no lighting", &|it| it.unlit = true),
        ],
    );
}

#[test]
fn every_texture_in_both_uv_sets() {
    let (mut trial, ball) = lit_ball();
    let (ramps, wavy) = (Some(trial.ramps()), Some(wavy_texture(&mut trial)));
    let skewed = Affine2::from_scale_angle_translation(vec2(2.0, 1.5), 0.4, vec2(0.1, 0.3));
    check_in_turn(
        &mut trial,
        ball,
        &[
            ("an occlusion texture", &|it| {
                it.occlusion_texture = ramps.clone()
            }),
            ("a normal map", &|it| it.normal_map_texture = wavy.clone()),
            ("a flipped normal map", &|it| it.flip_normal_map_y = true),
            ("metal", &|it| it.metallic = 0.8),
            ("a metal texture", &|it| {
                it.metallic_roughness_texture = ramps.clone()
            }),
            ("emission", &|it| it.emissive = LinearRgba::gray(0.2)),
            ("an emissive texture", &|it| {
                it.emissive_texture = ramps.clone()
            }),
            ("a colour texture", &|it| {
                it.base_color_texture = ramps.clone()
            }),
            ("a UV transform", &|it| it.uv_transform = skewed),
            ("the second UV set", &|it| {
                it.base_color_channel = UvChannel::Uv1;
                it.emissive_channel = UvChannel::Uv1;
                it.metallic_roughness_channel = UvChannel::Uv1;
                it.normal_map_channel = UvChannel::Uv1;
                it.occlusion_channel = UvChannel::Uv1;
            }),
        ],
    );

    trial.add(Cuboid::from_length(0.5), Color::WHITE, at(1.1, 0.0, 0.0));
    trial.check("mixed UV sets", |trial| {
        trial.edit_material(ball, |it| it.base_color_channel = UvChannel::Uv0);
        trial.leave_to_bevy(ball);
    });
}

#[test]
fn parallax() {
    let (mut trial, ball) = lit_ball();
    let (ramps, wavy) = (Some(trial.ramps()), Some(wavy_texture(&mut trial)));
    let relief = ParallaxMappingMethod::Relief { max_steps: 3 };
    trial.edit_material(ball, |it| it.base_color_texture = ramps);
    trial.check("a depth map", |trial| {
        trial.edit_material(ball, |it| it.depth_map = wavy);
    });
    trial.check("deep relief mapping", |trial| {
        trial.edit_material(ball, |it| {
            it.parallax_mapping_method = relief;
            it.parallax_depth_scale = 0.2;
        });
    });
    let lace = Some(trial.lace());
    trial.check("a mask under parallax", |trial| {
        trial.edit_material(ball, |it| {
            it.base_color_texture = lace;
            it.alpha_mode = AlphaMode::Mask(0.5);
        });
    });
}

/// Mesa 26 ends a loop as soon as the covered pixels of a block are done. That cuts short the search
/// of the depth map beside a triangle's edge, and gives Bevy's own picture wrong mip levels there. So
/// many layers are tried on a floor of two triangles, and many triangles with one layer.
#[test]
fn mip_levels_follow_parallax() {
    let (mut trial, ball) = lit_ball();
    let (mipmapped, wavy) = (mipmapped_texture(&mut trial), wavy_texture(&mut trial));
    let floor = Mesh::from(Plane3d::new(Vec3::Y, Vec2::splat(6.0)));
    let floor = floor.with_generated_tangents().unwrap();
    let floor = trial.add(floor, Color::WHITE, at(0.0, -1.0, -1.0));
    for (what, entity, layers) in [("a floor", floor, 16.0), ("a ball", ball, 1.0)] {
        trial.edit_material(entity, |it| *it = mipmapped.clone().into());
        trial.check(what, |trial| {
            trial.edit_material(entity, |it| {
                it.depth_map = Some(wavy.clone());
                it.max_parallax_layer_count = layers;
            });
        });
    }
}

#[test]
fn a_normal_prepass_reads_the_normal_map_without_parallax() {
    // With bindless textures, and without.
    for rig in [Rig::new, Rig::on_least_adapter] {
        let (mut trial, ball) = lit_ball_in(Trial::on(rig(128, 96)));
        let wavy = Some(wavy_texture(&mut trial));
        trial.edit_material(ball, |it| {
            it.normal_map_texture = wavy.clone();
            it.depth_map = wavy;
            it.parallax_depth_scale = 0.2;
        });
        trial.check("a normal prepass", |trial| {
            trial.set((DepthPrepass, NormalPrepass));
        });
    }
}

#[test]
fn samplers_and_mip_levels() {
    // Mesa 22 also gets anisotropy wrong in the blocks that the diagonal of our full-screen pass
    // cuts. At this size those are under 1% of the floor, and of its outline.
    let mut trial = Trial::on(Rig::new(512, 384));
    trial.look(vec3(0.0, 1.0, 3.0), Vec3::ZERO);
    let material = StandardMaterial {
        unlit: true,
        uv_transform: Affine2::from_scale_angle_translation(
            vec2(12.0, 12.0),
            0.3,
            vec2(-4.0, -5.6),
        ),
        ..mipmapped_texture(&mut trial).into()
    };
    let mut texture = material.base_color_texture.clone().unwrap();
    // lavapipe works out one anisotropy for 2 x 2 pixels, from the discarded ones too. So the only
    // edge in view, the far one, lies between two such blocks: under row 127.
    let floor = with_second_uvs(Plane3d::new(Vec3::Y, vec2(3.1, 2.36)).into());
    let floor = trial.add(floor, material, ());
    trial.check("mip levels in the second UV set", |trial| {
        trial.edit_material(floor, |it| it.base_color_channel = UvChannel::Uv1);
    });

    let samplers: [(_, fn(&mut ImageSamplerDescriptor)); 6] = [
        ("anisotropic filtering", |it| it.anisotropy_clamp = 8),
        ("the nearest mip level", |it| {
            it.anisotropy_clamp = 1;
            it.mipmap_filter = ImageFilterMode::Nearest;
        }),
        ("a least mip level", |it| it.lod_min_clamp = 4.0),
        ("the nearest texel", |it| {
            it.min_filter = ImageFilterMode::Nearest;
            it.mag_filter = ImageFilterMode::Nearest;
        }),
        ("mirroring", |it| {
            it.address_mode_u = ImageAddressMode::MirrorRepeat
        }),
        ("clamping", |it| {
            it.address_mode_v = ImageAddressMode::ClampToEdge
        }),
    ];
    for (what, edit) in samplers {
        let images = trial.world().resource::<Assets<Image>>();
        let mut image = images.get(&texture).unwrap().clone();
        edit(image.sampler.get_or_init_descriptor());
        texture = trial.world_mut().add_asset(image);
        trial.check(what, |trial| {
            trial.edit_material(floor, |it| it.base_color_texture = Some(texture.clone()));
        });
    }
}

#[test]
fn masks_and_both_sides() {
    let (mut trial, [_, ball, block]) = lit_table(Trial::new());
    let lace = trial.lace();
    for entity in [ball, block] {
        trial.edit_material(entity, |it| it.base_color_texture = Some(lace.clone()));
    }
    let features: [(_, Edit); 5] = [
        ("a mask", &|it| it.alpha_mode = AlphaMode::Mask(0.5)),
        ("another cut-off", &|it| {
            it.alpha_mode = AlphaMode::Mask(0.35)
        }),
        ("masked base alpha", &|it| it.base_color.set_alpha(0.7)),
        ("no culling", &|it| it.cull_mode = None),
        ("light on both sides", &|it| it.double_sided = true),
    ];
    for (what, edit) in features {
        trial.check(what, |trial| {
            trial.edit_material(ball, edit);
            trial.edit_material(block, edit);
        });
    }
    trial.check("masked vertex alpha", |trial| {
        trial.edit_mesh(block, |mesh| {
            let alphas = (0..mesh.count_vertices()).map(|n| Vec3::ONE.extend((n % 2) as f32));
            mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(alphas));
        });
    });
    trial.check("masks with four samples", |trial| {
        trial.set(Msaa::Sample4);
    });
}

#[test]
fn depth_bias_both_ways() {
    let mut trial = Trial::new();
    trial
        .look(vec3(0.5, 0.3, 3.0), Vec3::ZERO)
        .light_from(Vec3::Z);
    trial.add(Rectangle::new(2.4, 1.8), Color::WHITE, ());
    // A unit of bias is from 2⁻²⁴ to 2⁻²³ of the depth, and this is 2⁻⁹ of it behind.
    let poster = trial.add(Circle::new(0.7), Color::BLACK, at(0.0, 0.0, -0.006));
    trial.check("a bias towards the eye", |trial| {
        trial.edit_material(poster, |it| it.depth_bias = 100_000.0);
    });
    trial.put(poster, at(0.0, 0.0, 0.006));
    trial.check("a bias away from the eye", |trial| {
        trial.edit_material(poster, |it| it.depth_bias = -100_000.0);
    });
}

#[test]
fn thousands_of_materials_with_and_without_bindless_textures() {
    for rig in [Rig::new(200, 168), Rig::on_least_adapter(200, 168)] {
        let mut trial = Trial::on(rig);
        trial.use_pixel_coordinates().light_from(Vec3::Z);
        let textures =
            Vec::from_iter((0..60).map(|n| trial.paint(|x, _| [x * 16, n * 4, 99, 255])));
        trial.check("2,100 materials", |trial| {
            for n in 0..50 * 42 {
                let material = StandardMaterial {
                    base_color_texture: textures.get(n % 67).cloned(),
                    ..Color::hsl(n as f32 * 37.0 % 360.0, 0.8, 0.6).into()
                };
                let center = at_pixel((n % 50 * 4 + 2) as f32, (n / 50 * 4 + 2) as f32);
                let place = Transform::from_translation(center);
                trial.add(Rectangle::from_length(3.6), material, place);
            }
        });
    }
}
