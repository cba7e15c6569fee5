//! What the tests share: an app with no renderer, and seeded values.

use bevy::{
    camera::{
        CameraProjectionPlugin, CameraUpdateSystems, RenderTargetInfo,
        visibility::VisibilitySystems,
    },
    prelude::*,
};
use fastrand::Rng;

use crate::{Planes, SpacesPlugin, Step};

pub fn app() -> App {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        TransformPlugin,
        CameraProjectionPlugin,
        SpacesPlugin,
    ))
    .add_systems(
        PostUpdate,
        size_cameras
            .in_set(CameraUpdateSystems)
            .before(VisibilitySystems::UpdateFrusta),
    );
    app
}

/// Does the part of the renderer's camera system.
fn size_cameras(mut cameras: Query<(&mut Camera, &mut Projection), Changed<Projection>>) {
    for (mut camera, mut projection) in &mut cameras {
        projection.update(640.0, 480.0);
        camera.computed.clip_from_view = projection.get_clip_from_view();
        camera.computed.target_info = Some(RenderTargetInfo {
            physical_size: UVec2::new(640, 480),
            scale_factor: 1.0,
        });
    }
}

pub fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

pub fn vector(random: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| between(random, -reach, reach)))
}

/// A possible step of any kind.
pub fn step(random: &mut Rng) -> Step {
    let (a, b) = (vector(random, 0.4), vector(random, 0.4));
    match random.u8(..6) {
        0 => Step::Scale((1.0 + a) * b.signum()),
        1 => Step::Rotate {
            axis: a,
            angle: 8.0 * b.x,
        },
        2 => Step::Translate(5.0 * a),
        3 => Step::Shear {
            xy: a.x,
            xz: a.y,
            yx: a.z,
            yz: b.x,
            zx: b.y,
            zy: b.z,
        },
        4 => Step::Reflect { normal: a },
        _ => Step::Matrix(Mat4::from_rotation_translation(
            Quat::from_scaled_axis(a),
            b,
        )),
    }
}

/// Off centre, and often wholly to one side of the axis.
pub fn planes(random: &mut Rng) -> Planes {
    let (left, bottom) = (between(random, -2.0, 1.0), between(random, -2.0, 1.0));
    let near = between(random, 0.5, 2.0);
    Planes {
        left,
        right: left + between(random, 0.5, 3.0),
        bottom,
        top: bottom + between(random, 0.5, 3.0),
        near,
        far: near + between(random, 1.0, 20.0),
    }
}

#[track_caller]
pub fn assert_near<const N: usize>(actual: impl Into<[f32; N]>, expected: [f32; N], within: f32) {
    let actual = actual.into();
    let is_near = (actual.iter().zip(expected)).all(|(a, b)| (a - b).abs() <= within);
    assert!(is_near, "{actual:?} is not {expected:?}");
}
