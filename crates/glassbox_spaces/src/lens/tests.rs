use bevy::camera::{RenderTargetInfo, SubCameraView, primitives::Sphere};
use fastrand::Rng;

use super::*;
use crate::testing::{self, assert_near, between};

const ASPECT: f32 = 2.0;

/// Lenses of every kind, each with its projection in a viewport of 200 x 100.
fn lenses() -> impl Iterator<Item = (Lens, Projection)> {
    let mut random = Rng::with_seed(4);
    (0..50).flat_map(move |_| {
        let planes = testing::planes(&mut random);
        let (fov, Planes { near, far, .. }) = (between(&mut random, 0.3, 2.0), planes);
        [
            Lens::FieldOfView { fov, near, far },
            Lens::FieldOfView {
                fov,
                near,
                far: f32::INFINITY,
            },
            Lens::Frustum(planes),
            Lens::Frustum(Planes {
                far: f32::INFINITY,
                ..planes
            }),
            Lens::Orthographic(planes),
            Lens::Isometric {
                height: fov,
                near: -near,
                far,
            },
        ]
        .map(|lens| {
            let mut projection = lens.projection().unwrap();
            projection.update(200.0, 100.0);
            (lens, projection)
        })
    })
}

fn numbers(planes: Planes) -> [f32; 6] {
    let far = planes.far.min(FARTHEST);
    [
        planes.left,
        planes.right,
        planes.bottom,
        planes.top,
        planes.near,
        far,
    ]
}

#[test]
fn a_lens_reads_back_with_the_same_planes() {
    for (lens, projection) in lenses() {
        let read = Lens::of(&projection).unwrap();
        assert_near(
            numbers(read.planes(ASPECT)),
            numbers(lens.planes(ASPECT)),
            1e-5,
        );
        assert_eq!(projection.is_perspective(), lens.is_perspective());
        assert_eq!(
            matches!(projection, Projection::Orthographic(_)),
            !lens.is_perspective()
        );
    }
    assert_eq!(
        Lens::of(&Projection::custom(PerspectiveProjection::default())),
        None
    );
}

#[test]
fn a_shadow_cascade_holds_its_slice_of_the_frustum() {
    for (_, projection) in lenses() {
        let corners = projection.get_frustum_corners(-3.0, -9.0);
        let diameter = corners[0]
            .distance(corners[6])
            .max(corners[4].distance(corners[6]));
        for corner in corners {
            let ndc = projection.get_clip_from_view().project_point3a(corner);
            assert_near(ndc.xy().abs(), [1.0, 1.0], 1e-4);
            assert!(
                corners
                    .iter()
                    .all(|other| other.distance(corner) <= diameter + 1e-4)
            );
        }
    }
}

#[test]
fn bevy_culls_and_casts_rays_by_the_lens() {
    let transform = Transform::from_xyz(1.0, 2.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y);
    let transform = GlobalTransform::from(transform);
    for (lens, projection) in lenses() {
        let mut camera = Camera::default();
        camera.computed.clip_from_view = projection.get_clip_from_view();
        camera.computed.target_info = Some(RenderTargetInfo {
            physical_size: UVec2::new(200, 100),
            scale_factor: 1.0,
        });
        let planes = lens.planes(ASPECT);
        let ray = |x, y| {
            camera
                .viewport_to_world(&transform, Vec2::new(x, y))
                .unwrap()
        };
        let top_left = transform * Vec3::new(planes.left, planes.top, -planes.near);
        assert_near(ray(0.0, 0.0).origin, top_left.into(), 1e-4);

        let frustum = projection.compute_frustum(&transform);
        assert!(
            frustum
                .half_spaces
                .iter()
                .all(|plane| plane.normal_d().is_finite())
        );
        let sees = |point: Vec3| {
            frustum.intersects_sphere(
                &Sphere {
                    center: point.into(),
                    radius: 0.0,
                },
                true,
            )
        };
        assert!(sees(ray(5.0, 95.0).get_point(0.5)));
        assert!(!sees(ray(-5.0, 95.0).get_point(0.5)));
        assert_eq!(
            sees(ray(100.0, 50.0).get_point(1e5)),
            planes.far.is_infinite()
        );
    }
}

#[test]
fn a_sub_view_is_a_crop_of_the_whole_picture() {
    let sub_view = SubCameraView {
        full_size: UVec2::new(200, 100),
        offset: Vec2::new(100.0, 0.0),
        size: UVec2::new(100, 50),
    };
    // The top right quarter, stretched over NDC.
    let crop = Mat4::from_translation(Vec3::new(-1.0, -1.0, 0.0))
        * Mat4::from_scale(Vec3::new(2.0, 2.0, 1.0));
    for (_, projection) in lenses().filter(|(lens, _)| !matches!(lens, Lens::Orthographic(_))) {
        let expected = crop * projection.get_clip_from_view();
        let actual = projection.get_clip_from_view_for_sub(&sub_view);
        assert_near(actual.to_cols_array(), expected.to_cols_array(), 1e-4);
    }
}

#[test]
fn isometric_axes_are_equally_long_and_evenly_spread() {
    let seen = Vec3::AXES.map(|axis| (Lens::isometric_rotation().inverse() * axis).xy());
    assert_near(seen.map(Vec2::length), [(2.0_f32 / 3.0).sqrt(); 3], 1e-6);
    assert_near(
        seen.map(|axis| axis.to_angle().to_degrees()),
        [-30.0, 90.0, -150.0],
        1e-3,
    );
}

#[test]
fn impossible_lenses_say_why() {
    let view = |fov, near, far| Lens::FieldOfView { fov, near, far };
    let planes = view(1.0, 1.0, 2.0).planes(1.0);
    for (lens, error) in [
        (view(0.0, 1.0, 2.0), SpaceError::FieldOfView),
        (view(PI, 1.0, 2.0), SpaceError::FieldOfView),
        (view(1.0, 0.0, 2.0), SpaceError::NearNotPositive),
        (view(1.0, 2.0, 2.0), SpaceError::NearBeyondFar),
        (view(1.0, 1.0, f32::NAN), SpaceError::NotFinite),
        (view(1e-40, 1.0, 2.0), SpaceError::NotFinite),
        (
            Lens::Frustum(Planes {
                left: planes.right,
                ..planes
            }),
            SpaceError::NoWidth,
        ),
        (
            Lens::Orthographic(Planes {
                far: f32::INFINITY,
                ..planes
            }),
            SpaceError::InfiniteBox,
        ),
        (
            Lens::Isometric {
                height: 0.0,
                near: 0.0,
                far: 1.0,
            },
            SpaceError::NoHeight,
        ),
    ] {
        assert_eq!(lens.projection().err(), Some(error), "{lens:?}");
    }
}
