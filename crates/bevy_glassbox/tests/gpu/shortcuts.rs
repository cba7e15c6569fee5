//! What only saves time must not change the picture: occlusion culling, drawing few triangles
//! directly, and drawing shadow maps ourselves.

use crate::support::{compare::assert_same_picture, *};
use bevy::{light::NotShadowCaster, prelude::*};
use bevy_glassbox::prelude::*;

/// 32 balls of 16,000 triangles on a floor, with a wall across their middle.
fn crowd(rig: &mut Rig) -> (Entity, Vec<Entity>) {
    let world = rig.world_mut();
    let ball = Mesh3d(world.add_asset(Sphere::new(0.4).mesh().uv(128, 64)));
    let white = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE));
    let places = (0..32)
        .map(|n| Transform::from_xyz((n % 8) as f32 - 3.5, 0.4, (n / 8) as f32 * 1.5 - 2.25));
    let balls =
        Vec::from_iter(places.map(|place| world.spawn((ball.clone(), white.clone(), place)).id()));
    rig.spawn(
        Plane3d::new(Vec3::Y, Vec2::splat(6.0)),
        Color::srgb(0.4, 0.7, 0.4),
        (),
    );
    (
        rig.spawn(Cuboid::new(7.0, 4.0, 0.1), Color::srgb(0.8, 0.3, 0.2), ()),
        balls,
    )
}

#[test]
fn occlusion_culling_never_changes_the_picture_even_on_a_cut() {
    for (mut rig, msaa) in [
        (Rig::new(160, 120), Msaa::Sample4),
        (Rig::on_least_adapter(160, 120), Msaa::Off),
    ] {
        let (wall, _) = crowd(&mut rig);
        rig.set((msaa, Shading::Lambert)).light_from(Vec3::ONE);
        rig.look(vec3(0.0, 1.0, 7.0), Vec3::ZERO).picture();
        let counts = rig.ask::<Counts>();
        assert!(counts.clusters_occluded > counts.clusters / 5, "{counts:?}");

        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..8 {
            let eye = random_vec3(&mut rng) * vec3(7.0, 1.0, 7.0) + Vec3::Y * 1.5;
            rig.look(eye, random_vec3(&mut rng));
            rig.world_mut()
                .entity_mut(wall)
                .insert(Transform::from_rotation(Quat::from_rotation_y(rng.f32())));
            let culled = [(); 2].map(|()| rig.set(Cull::default()).next_picture());
            let whole = rig
                .set(Cull {
                    clusters: false,
                    ..default()
                })
                .picture();
            assert!(culled.iter().all(|picture| *picture == whole), "from {eye}");
        }
    }
}

#[test]
fn few_triangles_look_the_same_watched_or_not() {
    let mut rig = Rig::new(160, 120);
    rig.look(vec3(1.0, 1.5, 2.5), Vec3::ZERO)
        .light_from(vec3(1.0, 3.0, 2.0));
    let texture = scenes::mipmapped_texture(&mut rig);
    rig.spawn(Plane3d::new(Vec3::Y, Vec2::splat(9.0)), texture, ());
    rig.spawn(
        Cuboid::default(),
        Color::srgb(0.8, 0.3, 0.2),
        TransformSteps(vec![Step::Reflect { normal: Vec3::X }]),
    );
    rig.spawn(
        triangles([Vec3::Y, Vec3::X + Vec3::Y, Vec3::NEG_X + Vec3::Z]),
        two_sided(Color::WHITE),
        (),
    );
    for (shading, msaa) in [
        (Shading::Lambert, Msaa::Off),
        (Shading::BlinnPhong, Msaa::Sample4),
    ] {
        let direct = rig.set((shading, msaa)).picture();
        let watched = rig.set(Probe::<Counts>::default()).picture();
        rig.unset::<Probe<Counts>>();
        assert_same_picture(&direct, &watched, None, &format!("{shading:?}"));
    }
}

#[test]
fn meshes_off_screen_are_skipped_only_while_they_are() {
    let mut rig = Rig::new(160, 120);
    crowd(&mut rig);
    rig.light_from(vec3(1.0, 2.0, 3.0));
    let aside = vec3(0.0, 1.0, 9.0);
    rig.spawn(
        Cuboid::default(),
        Color::WHITE,
        Transform::from_translation(aside),
    );
    // The block alone, then cut by the side of the picture, and then the crowd.
    for target in [aside, aside + 2.0 * Vec3::X, Vec3::ZERO] {
        rig.look(vec3(0.0, 2.0, 5.5), target);
        let (ours, theirs) = (rig.picture(), rig.bevy_picture());
        assert_same_picture(&ours, &theirs, None, &format!("towards {target}"));
    }
}

#[test]
fn a_dense_scenes_shadows_are_bevys() {
    let mut rig = Rig::new(200, 150);
    let (wall, balls) = crowd(&mut rig);
    rig.world_mut().despawn(wall);
    rig.world_mut()
        .entity_mut(balls[28])
        .insert(NotShadowCaster);
    // Far towards the sun, beyond every cascade.
    rig.spawn(
        Cuboid::from_length(1.5),
        Color::WHITE,
        Transform::from_xyz(200.0, 300.0, 104.0),
    );
    let sun = rig
        .look(vec3(1.0, 5.0, 7.0), Vec3::ZERO)
        .light_from(vec3(2.0, 3.0, 1.0));
    rig.insert_resource(bevy::light::DirectionalLightShadowMap { size: 512 });
    let unshadowed = rig.picture();
    rig.world_mut()
        .get_mut::<DirectionalLight>(sun)
        .unwrap()
        .shadow_maps_enabled = true;
    rig.picture();
    let (ours, theirs) = (rig.picture(), rig.bevy_picture());
    assert!(
        ours.pixels()
            .zip(unshadowed.pixels())
            .filter(|(a, b)| a[1].abs_diff(b[1]) > 30)
            .count()
            > 1000
    );
    assert_same_picture(&ours, &theirs, None, "shadows");
}

#[test]
fn a_still_that_only_a_sun_lights_is_bevys() {
    let mut rig = Rig::new(160, 120);
    rig.insert_resource(bevy::light::DirectionalLightShadowMap { size: 256 });
    rig.look(vec3(0.0, 2.0, 3.0), Vec3::ZERO)
        .set((glassbox_render::internals::Stills, Msaa::Sample4));
    rig.spawn(Plane3d::new(Vec3::Y, Vec2::ONE), Color::WHITE, ());
    let sun = rig.light_from(vec3(1.0, 2.0, 0.5));
    rig.assert_like_bevy("one mesh alone");

    let above = Transform::from_xyz(0.0, 0.6, 0.0);
    rig.spawn(Sphere::new(0.5), Color::srgb(0.8, 0.3, 0.2), above);
    for shadow_maps_enabled in [false, true] {
        rig.world_mut().entity_mut(sun).insert(DirectionalLight {
            shadow_maps_enabled,
            ..default()
        });
        rig.assert_like_bevy(&format!("shadows: {shadow_maps_enabled}"));
    }
}
