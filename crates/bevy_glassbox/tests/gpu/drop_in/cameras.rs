//! Several cameras, with and without `Glassbox`, and targets that change.

use super::{sets::lit_table, trial::*};
use crate::support::{compare::assert_same_picture, *};
use bevy::{
    camera::{
        Camera3dDepthLoadOp, MainPassResolutionOverride, RenderTarget, Viewport,
        visibility::RenderLayers,
    },
    core_pipeline::prepass::{DeferredPrepass, DepthPrepass},
    material::OpaqueRendererMethod,
    prelude::*,
    render::{RenderApp, sync_world::RenderEntity},
    window::{WindowRef, WindowResolution},
};
use bevy_glassbox::{prelude::*, probe::Reason};

fn target(rig: &Rig) -> RenderTarget {
    rig.world().get::<RenderTarget>(rig.camera).unwrap().clone()
}

/// One of Bevy's own, which looks at the table from its right.
fn spawn_camera(rig: &mut Rig, camera: Camera, target: RenderTarget) -> Entity {
    let eye = at(3.0, 1.5, 1.5).looking_at(Vec3::ZERO, Vec3::Y);
    let bundle = (Camera3d::default(), Msaa::Off, camera, target, eye);
    rig.world_mut().spawn(bundle).id()
}

/// Gives `Glassbox` to `other` alone and then to both cameras, and expects no change.
fn assert_either_may_be_ours(trial: &mut Trial, other: Entity, seen_by_other: &[Entity]) {
    let theirs = trial.bevy_picture();
    trial.put(other, Glassbox::default());
    assert_same_picture(&trial.bevy_picture(), &theirs, None, "the other camera");
    assert_same_picture(&trial.picture(), &theirs, None, "both cameras");
    trial.assert_who_drew();
    let own = std::mem::replace(&mut trial.camera, other);
    trial.assert_drew(seen_by_other);
    trial.camera = own;
}

#[test]
fn split_screen() {
    let (mut trial, table) = lit_table(Trial::on(Rig::new(192, 96)));
    let half = |x| Viewport {
        physical_position: uvec2(x, 0),
        physical_size: uvec2(96, 96),
        ..default()
    };
    let left = trial.camera;
    trial.edit(left, |it: &mut Camera| it.viewport = Some(half(0)));
    let mut right = Entity::PLACEHOLDER;
    trial.check("one of Bevy's cameras beside ours", |trial| {
        let camera = Camera {
            order: 1,
            viewport: Some(half(96)),
            clear_color: ClearColorConfig::None,
            ..default()
        };
        let target = target(trial);
        right = spawn_camera(trial, camera, target);
    });
    assert_either_may_be_ours(&mut trial, right, &table);

    let before = trial.picture();
    trial.put(right, Shading::Unlit);
    let after = trial.picture();
    let crop = |picture, x| image::imageops::crop_imm(picture, x, 0, 96, 96).to_image();
    assert!(crop(&before, 0) == crop(&after, 0));
    assert_changed(&crop(&before, 96), &crop(&after, 96), "unlit shading");
}

#[test]
fn one_camera_over_another() {
    let (mut trial, _) = lit_table(Trial::new());
    let held = trial.spawn(Torus::default(), Color::WHITE, RenderLayers::layer(1));
    trial.set(Msaa::Sample4);
    let mut overlay = Entity::PLACEHOLDER;
    trial.check("an overlay", |trial| {
        let camera = Camera {
            order: 1,
            clear_color: ClearColorConfig::None,
            ..default()
        };
        let target = target(trial);
        overlay = spawn_camera(trial, camera, target);
        trial.put(overlay, (RenderLayers::layer(1), Msaa::Sample4));
    });
    assert_either_may_be_ours(&mut trial, overlay, &[held]);
}

#[test]
fn a_picture_drawn_into_a_texture() {
    let (mut trial, table) = lit_table(Trial::new());
    let texture = trial.target(uvec2(61, 47)).unwrap();
    let material = StandardMaterial {
        unlit: true,
        ..texture.clone().into()
    };
    // On a layer that the camera which fills it does not see.
    let place = (at(0.0, 1.1, 1.0), RenderLayers::layer(1));
    trial.add(Rectangle::new(1.6, 1.2), material, place);
    trial.set(RenderLayers::from_layers(&[0, 1]));

    let mut inner = Entity::PLACEHOLDER;
    trial.check("a monitor", |trial| {
        let camera = Camera {
            order: -1,
            ..default()
        };
        inner = spawn_camera(trial, camera, texture.into());
    });
    assert_either_may_be_ours(&mut trial, inner, &table);
}

#[test]
fn resizing_and_minimising() {
    let (mut trial, _) = lit_table(Trial::new());
    trial.set(Msaa::Sample4).picture();
    for size in [uvec2(211, 97), uvec2(1, 1), uvec2(67, 131)] {
        trial.resize(size);
        trial.frame().unwrap();
        // With `Glassbox` on throughout, so that what it kept from the last size is put to use.
        let ours = trial.picture();
        assert_eq!(UVec2::from(ours.dimensions()), size);
        if size != UVec2::ONE {
            assert_same_picture(&ours, &trial.bevy_picture(), None, &format!("{size}"));
        }
        trial.assert_who_drew();
    }

    // A minimised window has no pixels.
    let (before, image) = (trial.picture(), target(&trial));
    let window = Window {
        resolution: WindowResolution::new(0, 0),
        ..default()
    };
    let window = trial.world_mut().spawn(window).id();
    trial.set(RenderTarget::Window(WindowRef::Entity(window)));
    trial.look(vec3(2.0, 2.0, 2.0), Vec3::ZERO);
    for _ in 0..5 {
        trial.frame().unwrap();
    }
    let restored = trial.set(image).picture();
    assert_changed(&before, &restored, "moving while minimised");
    assert_same_picture(&restored, &trial.bevy_picture(), None, "restored");
    trial.assert_who_drew();
}

#[test]
fn a_deferred_camera_is_left_to_bevy() {
    let (mut trial, table) = lit_table(Trial::new());
    trial.set((DepthPrepass, DeferredPrepass));
    for entity in table {
        trial.edit_material(entity, |it| {
            it.opaque_render_method = OpaqueRendererMethod::Deferred
        });
        trial.leave_to_bevy(entity);
    }
    let theirs = trial.bevy_picture();
    assert_same_picture(&trial.picture(), &theirs, None, "deferred");
    trial.assert_who_drew();
}

#[test]
fn depth_that_does_not_start_at_zero() {
    let start_depth = |trial: &mut Trial, depth_load_op| {
        trial.set(Camera3d {
            depth_load_op,
            ..default()
        });
    };
    let (mut trial, _) = lit_table(Trial::new());
    // Depth is `near` over the distance.
    for (msaa, distance) in [(Msaa::Off, 3.6), (Msaa::Sample4, 4.1)] {
        trial.set(msaa);
        trial.check(&format!("depth cleared to {distance} away"), |trial| {
            start_depth(trial, Camera3dDepthLoadOp::Clear(0.1 / distance));
        });
    }
    start_depth(&mut trial, Camera3dDepthLoadOp::Clear(0.1));
    let history = trial.ask_about::<PixelHistory>(uvec2(64, 70));
    assert_eq!(history.fragments[0].reason, Reason::BehindEarlierDepth);

    // An earlier camera draws a ring that passes through the table's things.
    let ring = trial.spawn(
        Torus::new(0.6, 1.1),
        Color::WHITE,
        (at(0.0, 0.5, 0.0), RenderLayers::layer(1)),
    );
    let (own, target) = (trial.camera, target(&trial));
    let eye = *trial.world().get::<Transform>(own).unwrap();
    let earlier = spawn_camera(
        &mut trial,
        Camera {
            order: -1,
            ..default()
        },
        target,
    );
    trial.put(earlier, (eye, RenderLayers::layer(1)));
    trial.edit(own, |it: &mut Camera| {
        it.clear_color = ClearColorConfig::None
    });
    for msaa in SAMPLE_COUNTS {
        trial.set(msaa).put(earlier, msaa);
        start_depth(&mut trial, default());
        trial.check(&format!("an earlier camera's depth, {msaa:?}"), |trial| {
            start_depth(trial, Camera3dDepthLoadOp::Load);
        });
    }
    assert_either_may_be_ours(&mut trial, earlier, &[ring]);
}

#[test]
fn a_main_pass_at_a_lower_resolution() {
    let (mut trial, table) = lit_table(Trial::on(Rig::new(192, 144)));
    trial.picture();
    let shrink = |trial: &mut Trial, size| {
        let camera = trial
            .world()
            .get::<RenderEntity>(trial.camera)
            .unwrap()
            .id();
        let world = trial.sub_app_mut(RenderApp).world_mut();
        world
            .entity_mut(camera)
            .insert(MainPassResolutionOverride(size));
    };
    trial.check("a smaller main pass", |trial| shrink(trial, uvec2(128, 96)));
    let shown = |trial: &mut Trial| {
        table
            .map(|entity| trial.verdict(entity).pixels)
            .iter()
            .sum::<u32>()
    };
    let drawn = trial
        .bevy_picture()
        .pixels()
        .filter(|it| it[3] != 0)
        .count() as u32;
    assert_eq!(shown(&mut trial), drawn);
    trial.unset::<Glassbox>();
    assert_eq!(shown(&mut trial), drawn);

    let camera = trial.camera;
    let viewport = Viewport {
        physical_position: uvec2(21, 10),
        physical_size: uvec2(160, 120),
        ..default()
    };
    trial.edit(camera, |it: &mut Camera| it.viewport = Some(viewport));
    trial.set((Msaa::Sample4, DepthPrepass));
    trial.check("a smaller main pass in a viewport", |trial| {
        shrink(trial, uvec2(107, 91))
    });
}
