//! The outside view, against projecting by hand.

use crate::support::*;
use bevy::prelude::*;
use bevy_glassbox::{
    prelude::*,
    probe::{OutsideLook, OutsideScene, OutsideView},
};

const SIDE: u32 = 128;

/// The hue at the place where the outside camera sees `point`, as a unit vector; zero if it is dark.
fn seen_at(rig: &mut Rig, scene: OutsideScene, point: Vec3) -> Vec3 {
    let camera = rig.camera;
    let picture = rig.picture_by(UVec2::splat(SIDE), |target| OutsideView {
        camera,
        target,
        scene,
    });
    let ndc = (scene.clip_from_display * scene.display_from_world).project_point3(point);
    let pixel = ((ndc.xy() * vec2(0.5, -0.5) + 0.5) * SIDE as f32).as_uvec2();
    let color = LinearRgba::from(Srgba::from_u8_array(picture[(pixel.x, pixel.y)].0)).to_vec3();
    if color.max_element() < 0.02 {
        Vec3::ZERO
    } else {
        color.normalize()
    }
}

fn looking(eye: Vec3, target: Vec3, display_from_world: Mat4) -> OutsideScene {
    OutsideScene {
        display_from_world,
        clip_from_display: Mat4::perspective_infinite_reverse_rh(0.8, 1.0, 0.1)
            * Mat4::look_at_rh(eye, target, Vec3::Y),
        flatness: 0.0,
        only: None,
        selected: None,
        cut_to_volume: false,
        survivors_only: false,
        background: None,
        edge_width: 1.0,
        look: OutsideLook::Lit,
    }
}

#[test]
fn it_shows_what_the_camera_does_not_and_judges_as_the_camera_does() {
    let mut rig = Rig::new(64, 64);
    rig.set(Shading::Unlit);
    let (ahead, behind) = (vec3(0.0, 0.0, -3.0), vec3(0.0, 0.0, 3.0));
    let seen = rig.spawn(
        Cuboid::default(),
        Color::from(LinearRgba::RED),
        Transform::from_translation(ahead),
    );
    // Bevy draws this one.
    rig.spawn(
        Cuboid::default(),
        Color::linear_rgba(0.0, 1.0, 0.0, 0.5),
        Transform::from_translation(behind),
    );
    let side = looking(Vec3::X * 12.0, Vec3::ZERO, Mat4::IDENTITY);
    assert_near(seen_at(&mut rig, side, ahead), Vec3::X, 0.05);
    assert!(seen_at(&mut rig, side, behind).y > 0.95);
    for hidden in [
        OutsideScene {
            cut_to_volume: true,
            ..side
        },
        OutsideScene {
            only: Some(seen),
            ..side
        },
        OutsideScene {
            survivors_only: true,
            ..side
        },
    ] {
        assert_eq!(seen_at(&mut rig, hidden, behind), Vec3::ZERO, "{hidden:?}");
    }
    // The side that faces +x is a back face to the camera, and is dropped alone.
    for (look, point, entry) in [
        (OutsideLook::Facing, ahead, 1),
        (OutsideLook::Fates, ahead, 1),
        (OutsideLook::CulledBy, ahead, 3),
        (OutsideLook::CulledBy, behind, 1),
    ] {
        let expected = LinearRgba::from(look.legend()[entry].0)
            .to_vec3()
            .normalize();
        assert_near(
            seen_at(
                &mut rig,
                OutsideScene { look, ..side },
                point + vec3(0.5, 0.2, 0.05),
            ),
            expected,
            0.06,
        );
    }
}

#[test]
fn it_shows_what_occlusion_culling_drops() {
    let mut rig = Rig::new(64, 64);
    rig.set(Shading::Unlit).spawn(
        Rectangle::from_length(2.0),
        Color::WHITE,
        Transform::from_xyz(0.0, 0.0, -2.0),
    );
    let hidden = vec3(0.0, 0.0, -5.0);
    rig.spawn(
        Cuboid::default(),
        Color::WHITE,
        Transform::from_translation(hidden),
    );
    let scene = OutsideScene {
        look: OutsideLook::CulledBy,
        ..looking(vec3(9.0, 0.0, -5.0), hidden, Mat4::IDENTITY)
    };
    let expected = LinearRgba::from(scene.look.legend()[4].0)
        .to_vec3()
        .normalize();
    assert_near(
        seen_at(&mut rig, scene, hidden + vec3(0.5, 0.2, 0.05)),
        expected,
        0.06,
    );
}

#[test]
fn flattened_onto_the_screen_it_keeps_the_cameras_order_and_nothing_from_behind() {
    let mut rig = Rig::new(64, 64);
    rig.set(Shading::Unlit);
    for (z, color) in [
        (-3.0, LinearRgba::RED),
        (-3.01, LinearRgba::GREEN),
        (2.0, LinearRgba::BLUE),
    ] {
        rig.spawn(
            Rectangle::default(),
            Color::from(color),
            Transform::from_xyz(0.0, 0.0, z),
        );
    }
    rig.picture();
    let clip_from_world = rig
        .world()
        .get::<ProjectionMatrix>(rig.camera)
        .unwrap()
        .clip_from_view;
    let flat = Mat4::from_scale(vec3(1.0, 1.0, 0.0)) * clip_from_world;
    let scene = OutsideScene {
        flatness: 1.0,
        ..looking(vec3(1.0, 1.0, 3.0), Vec3::ZERO, flat)
    };
    assert_near(
        seen_at(&mut rig, scene, vec3(0.1, 0.2, -3.0)),
        Vec3::X,
        0.05,
    );
    assert_eq!(seen_at(&mut rig, scene, vec3(0.45, 0.0, 2.0)), Vec3::ZERO);
}
