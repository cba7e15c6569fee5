use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;

use super::*;
use crate::{
    Lens, Planes, Step, TransformSteps,
    testing::{self, assert_near},
};

const PINHOLE: Lens = Lens::FieldOfView {
    fov: FRAC_PI_2,
    near: 1.0,
    far: f32::INFINITY,
};

/// The eye at the origin, and 512 x 512 pixels.
fn chain(lens: Lens) -> Chain {
    let clip_from_view = lens.projection().unwrap().get_clip_from_view();
    let viewport = ViewportMatrix::new(URect::new(0, 0, 512, 512));
    Chain::new(
        &default(),
        &default(),
        &ProjectionMatrix { clip_from_view },
        &viewport,
        UVec2::splat(512),
    )
}

fn opengl(chain: Chain) -> Chain {
    chain.in_convention(Convention::OpenGl, WindowY::Up)
}

fn by_rows(rows: [[f32; 4]; 4]) -> [f32; 16] {
    Mat4::from_cols_array_2d(&rows).transpose().to_cols_array()
}

#[test]
fn the_box_lands_on_the_textbook_pixels() {
    for (corner, [x, y]) in [
        ([1.0, -1.0, -5.0], [307.2, 204.8]),
        ([1.0, -1.0, -3.0], [341.33, 170.67]),
        ([-1.0, 1.0, -5.0], [204.8, 307.2]),
        ([-1.0, 1.0, -3.0], [170.67, 341.33]),
    ] {
        let [down, up] = [chain(PINHOLE), opengl(chain(PINHOLE))].map(|chain| {
            let trace = chain.trace(corner.into());
            assert!(trace.inside);
            trace.divided.unwrap()
        });
        assert_near(up.window.xy(), [x, y], 0.005);
        assert_near(down.window.xy(), [x, 512.0 - y], 0.005);
        assert_near(down.screen * 512.0, [x, 512.0 - y], 0.005);
        assert_eq!(up.screen, down.screen);
    }
}

#[test]
fn opengl_gets_the_matrices_of_gl_frustum_and_gl_ortho() {
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let planes = testing::planes(&mut random);
        let Planes {
            left: l,
            right: r,
            bottom: b,
            top: t,
            near: n,
            far: f,
        } = planes;
        let frustum = by_rows([
            [2.0 * n / (r - l), 0.0, (r + l) / (r - l), 0.0],
            [0.0, 2.0 * n / (t - b), (t + b) / (t - b), 0.0],
            [0.0, 0.0, -(f + n) / (f - n), -2.0 * f * n / (f - n)],
            [0.0, 0.0, -1.0, 0.0],
        ]);
        let ortho = by_rows([
            [2.0 / (r - l), 0.0, 0.0, -(r + l) / (r - l)],
            [0.0, 2.0 / (t - b), 0.0, -(t + b) / (t - b)],
            [0.0, 0.0, -2.0 / (f - n), -(f + n) / (f - n)],
            [0.0, 0.0, 0.0, 1.0],
        ]);
        for (lens, expected) in [
            (Lens::Frustum(planes), frustum),
            (Lens::Orthographic(planes), ortho),
        ] {
            assert_near(
                opengl(chain(lens)).clip_from_view.to_cols_array(),
                expected,
                1e-4,
            );
        }
    }
}

#[test]
fn the_opengl_viewport_is_measured_from_the_bottom_of_the_target() {
    // 200 x 100 pixels, whose corner is 30 from the left and 512 - 120 from the bottom.
    let window_from_ndc = ViewportMatrix::new(URect::new(30, 20, 230, 120)).window_from_ndc;
    let chain = opengl(Chain {
        window_from_ndc,
        ..chain(PINHOLE)
    });
    let (x, y, z) = (0.5, -0.25, 0.5);
    let expected = [
        (x + 1.0) * 200.0 / 2.0 + 30.0,
        (y + 1.0) * 100.0 / 2.0 + 392.0,
        (z + 1.0) / 2.0,
    ];
    assert_near(
        chain.window_from_ndc.transform_point3(Vec3::new(x, y, z)),
        expected,
        0.0,
    );
}

#[test]
fn each_convention_has_its_depths_at_the_near_and_far_planes() {
    let chain = chain(Lens::FieldOfView {
        fov: 1.0,
        near: 2.0,
        far: 10.0,
    });
    for (convention, ndc, window) in [
        (Convention::Bevy, [1.0, 0.0], [1.0, 0.0]),
        (Convention::OpenGl, [-1.0, 1.0], [0.0, 1.0]),
        (Convention::Direct3d, [0.0, 1.0], [0.0, 1.0]),
    ] {
        let chain = chain.in_convention(convention, convention.window_y());
        let at = |distance: f32| chain.trace(distance * Vec3::NEG_Z);
        let ends = [2.0, 10.0].map(|distance| at(distance).divided.unwrap());
        assert_near(ends.map(|end| end.ndc.z), ndc, 1e-6);
        assert_near(ends.map(|end| end.window.z), window, 1e-6);
        let inside = [-3.0, 0.0, 1.9, 2.0, 10.0, 10.1].map(|distance| at(distance).inside);
        assert_eq!(inside, [false, false, false, true, true, false]);
        assert_eq!(at(0.0).divided, None);
    }
}

#[test]
fn conventions_agree_under_an_oblique_near_plane_and_convert_back() {
    let mut random = Rng::with_seed(2);
    let near_clip_plane = Vec3::new(0.3, 0.2, -1.0).normalize().extend(-1.0);
    let oblique = PerspectiveProjection {
        near_clip_plane,
        fov: 2.0,
        ..default()
    };
    let clip_from_view = Projection::Perspective(oblique).get_clip_from_view();
    let bevy = Chain {
        clip_from_view,
        ..chain(PINHOLE)
    };
    let mut chain = bevy;
    let mut inside = 0;
    for _ in 0..500 {
        let convention = Convention::ALL[random.usize(..3)];
        chain = chain.in_convention(convention, [WindowY::Up, WindowY::Down][random.usize(..2)]);
        let point = testing::vector(&mut random, 4.0);
        assert_eq!(chain.trace(point).inside, bevy.trace(point).inside);
        inside += u32::from(bevy.trace(point).inside);

        let back = chain.in_convention(Convention::Bevy, WindowY::Down);
        assert_eq!(back.window_from_ndc, bevy.window_from_ndc);
        assert!(back.clip_from_view.abs_diff_eq(clip_from_view, 1e-5));
    }
    assert!((50..450).contains(&inside), "{inside}");
}

#[test]
fn normals_stay_square_to_the_surface_and_on_its_outside() {
    let mut random = Rng::with_seed(3);
    for _ in 0..300 {
        let steps = TransformSteps((0..4).map(|_| testing::step(&mut random)).collect());
        let chain = Chain {
            world_from_local: steps.matrix().unwrap().into(),
            view_from_world: testing::step(&mut random).matrix().unwrap().into(),
            ..chain(PINHOLE)
        };
        let normal = testing::vector(&mut random, 3.0);
        let tangent = normal.any_orthogonal_vector().normalize();
        let traced = chain.trace_normal(normal).unwrap();
        let view_from_local = chain.view_from_world * chain.world_from_local;
        for (matrix, traced) in [
            (chain.world_from_local, traced.world),
            (view_from_local, traced.view),
        ] {
            assert_near(
                [
                    traced.dot(matrix * tangent.extend(0.0)),
                    traced.length(),
                    traced.w,
                ],
                [0.0, 1.0, 0.0],
                1e-4,
            );
            assert!(traced.dot(matrix * normal.extend(0.0)) > 0.0);
        }
    }
}

#[test]
fn a_normal_needs_a_length_and_an_inverse() {
    let chain = chain(PINHOLE);
    assert_eq!(
        chain.trace_normal(Vec3::ZERO),
        Err(SpaceError::ZeroDirection)
    );
    let flat = Chain {
        world_from_local: Mat4::from_scale(Vec3::X),
        ..chain
    };
    assert_eq!(flat.trace_normal(Vec3::Y), Err(SpaceError::Singular));
    let tiny = Step::Scale(Vec3::splat(1e-20)).matrix().unwrap();
    let tiny = Chain {
        world_from_local: tiny.into(),
        ..chain
    };
    assert_eq!(tiny.trace_normal(Vec3::Y).unwrap().view, Vec4::Y);
}
