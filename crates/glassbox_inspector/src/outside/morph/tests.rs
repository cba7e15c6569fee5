use super::{super::orbit::Orbit, *};
use bevy::math::{DMat3, Mat4, Quat, URect, UVec2, Vec3, Vec4};
use glassbox_spaces::{Convention, ViewportMatrix};

const MESH: Sphere = sphere(Vec3::new(0.1, 0.2, 0.0), 1.0);

const fn sphere(centre: Vec3, radius: f32) -> Sphere {
    Sphere { centre, radius }
}

/// A camera 10 units from a focus of radius 3, where a unit is `unit` long.
struct Case {
    chain: Chain,
    focus: Sphere,
}

impl Case {
    fn new(unit: f32, clip_from_view: Mat4) -> Self {
        let center = Vec3::new(1.0, 0.5, -2.0) * unit;
        let eye = center + Vec3::new(6.0, 4.8, -6.4) * unit;
        let viewport = ViewportMatrix::new(URect::new(200, 0, 1000, 500));
        let turn = Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 3.0);
        let shear = Mat4::from_cols(Vec4::X, Vec4::new(0.7, 1.0, 0.0, 0.0), Vec4::Z, Vec4::W);
        let size = Vec3::new(0.5, 1.0, 1.5) * unit;
        Self {
            chain: Chain {
                world_from_local: Mat4::from_scale_rotation_translation(size, turn, center) * shear,
                view_from_world: Mat4::look_at_rh(eye, center, Vec3::Y),
                clip_from_view,
                window_from_ndc: viewport.window_from_ndc,
                convention: Convention::Bevy,
                target_size: UVec2::new(1000, 500),
            },
            focus: sphere(center, 3.0 * unit),
        }
    }

    fn infinite(unit: f32) -> Self {
        Self::new(
            unit,
            Mat4::perspective_infinite_reverse_rh(0.8, 1.6, 0.1 * unit),
        )
    }

    /// Each kind of projection at each scale. Swapping near and far reverses depth.
    fn all() -> impl Iterator<Item = Self> {
        [1e-3, 1.0, 1e4].into_iter().flat_map(|unit| {
            let finite = Mat4::perspective_rh(0.8, 1.6, 12.0 * unit, 2.0 * unit);
            let off_center = Mat4::from_translation(Vec3::new(0.4, -0.3, 0.0)) * finite;
            let half = 4.0 * unit;
            let flat = Mat4::orthographic_rh(-half, 2.0 * half, -half, half, 30.0 * unit, 0.0);
            let others = [finite, off_center, flat].map(|matrix| Self::new(unit, matrix));
            others.into_iter().chain([Self::infinite(unit)])
        })
    }

    fn morph(&self) -> Morph {
        Morph::new(&self.chain, self.focus, Some(MESH))
    }

    /// Points of the mesh, in the world.
    fn points(&self) -> [DVec3; 4] {
        let world_from_local = self.chain.world_from_local.as_dmat4();
        [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z]
            .map(|point| world_from_local.transform_point3(point))
    }
}

fn sweep(from: Space, to: Space) -> impl Iterator<Item = Progress> {
    (from as u16 * 200..=to as u16 * 200).map(|step| Progress(f32::from(step) / 200.0))
}

#[track_caller]
fn assert_near(actual: DVec3, expected: DVec3) {
    assert!(
        actual.distance(expected) < 1e-4,
        "{actual} is not {expected}"
    );
}

#[test]
fn the_first_three_stops_are_their_spaces_moved_and_evenly_scaled() {
    for case in Case::all() {
        let morph = case.morph();
        for (space, world_from_space) in [
            (Space::Model, morph.world_from_local),
            (Space::World, DMat4::IDENTITY),
            (Space::View, morph.view_from_world.inverse()),
        ] {
            let map = DMat3::from_mat4(morph.display_from_world(space.into()) * world_from_space);
            assert!(map.x_axis.x > 0.0);
            assert!(
                (map / map.x_axis.x).abs_diff_eq(DMat3::IDENTITY, 1e-6),
                "{space:?}: {map}"
            );
        }
    }
}

#[test]
fn the_last_four_stops_are_the_chains_own_coordinates() {
    for case in Case::all() {
        let morph = case.morph();
        for point in case.points() {
            let shown = |space: Space| morph.display_from_world(space.into()).project_point3(point);
            let clip = morph.clip_from_view * morph.view_from_world * point.extend(1.0);
            let ndc = clip.xyz() / clip.w;
            let in_cube = ndc.with_z(2.0 * ndc.z - 1.0);
            let pixel = case.chain.window_from_ndc.as_dmat4().transform_point3(ndc);

            let xyw = clip.xyw() / morph.reach;
            let in_pyramid = xyw.with_z(1.0 - 2.0 * xyw.z);
            assert_near(
                shown(Space::Clip),
                if morph.is_perspective() {
                    in_pyramid
                } else {
                    in_cube
                },
            );
            assert_near(shown(Space::Ndc), in_cube);
            assert_near(shown(Space::Screen), ndc.with_z(0.0));
            assert_near(
                shown(Space::Window),
                DVec3::new(pixel.x - 500.0, 250.0 - pixel.y, 0.0) / 500.0,
            );
        }
    }
}

#[test]
fn nothing_jumps() {
    for case in Case::all() {
        let morph = case.morph();
        for point in case.points() {
            let path: Vec<_> = sweep(Space::Model, Space::Window)
                .map(|progress| morph.display_from_world(progress).project_point3(point))
                .collect();
            assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.06));
        }
    }
}

#[test]
fn the_motion_is_the_same_at_any_scale() {
    let (small, large) = (Case::infinite(1e-3), Case::infinite(1e4));
    for progress in sweep(Space::Model, Space::Window) {
        let [small, large] = [&small, &large].map(|case| {
            case.morph()
                .display_from_world(progress)
                .project_point3(case.points()[1])
        });
        assert_near(small, large);
    }
}

#[test]
fn the_world_swings_rigidly() {
    let case = Case::infinite(1.0);
    let (morph, [a, b, ..]) = (case.morph(), case.points());
    let length = |map: DMat4| map.transform_vector3(b - a).length();
    for progress in sweep(Space::World, Space::View) {
        let ratio = length(morph.display_from_world(progress)) / length(morph.stop(Space::World));
        assert!((ratio - 1.0).abs() < 1e-5);
    }
}

#[test]
fn nothing_is_mirrored_or_flat_before_the_screen() {
    for case in Case::all() {
        let morph = case.morph();
        for progress in sweep(Space::Model, Space::Ndc) {
            assert!(
                morph.display_from_world(progress).determinant() > 0.0,
                "{progress:?}"
            );
        }
    }
}

#[test]
fn a_mirrored_mesh_flips_along_one_axis_only() {
    let mut case = Case::infinite(1.0);
    case.chain.world_from_local = Mat4::from_scale(Vec3::NEG_ONE);
    let morph = case.morph();
    for progress in sweep(Space::Model, Space::World) {
        let map = morph.display_from_world(progress);
        let long = DVec3::AXES
            .iter()
            .filter(|axis| map.transform_vector3(**axis).length() > 0.2);
        assert!(long.count() >= 2, "{progress:?}");
    }
    assert!(
        morph
            .display_from_world(Progress(0.999))
            .abs_diff_eq(morph.stop(Space::World), 1e-3)
    );
}

#[test]
fn what_is_behind_the_eye_has_no_positive_w_once_divided() {
    let morph = Case::infinite(1.0).morph();
    for depth in [-1e-3, -1.0, -1e6] {
        let point = morph.view_from_world.inverse() * DVec4::new(0.3, -0.2, -depth, 1.0);
        assert!((morph.display_from_world(Space::Clip.into()) * point).w > 0.0);
        for progress in sweep(Space::Ndc, Space::Window) {
            assert!((morph.display_from_world(progress) * point).w <= 0.0);
        }
    }
}

#[test]
fn every_volume_becomes_the_whole_cube() {
    for case in Case::all() {
        let morph = case.morph();
        let volume = morph.volume(WHOLE_VIEW);
        for (corner, expected) in [
            (volume.near_face()[2], DVec3::ONE),
            (volume.far_face()[0], DVec3::NEG_ONE),
        ] {
            let shown = morph.stop(Space::Ndc) * corner;
            assert!(shown.w > 0.0);
            assert_near(shown.xyz() / shown.w, expected);
        }
    }
}

#[test]
fn the_default_orbit_shows_what_matters() {
    for case in Case::all() {
        let morph = case.morph();
        let volume = morph.volume(WHOLE_VIEW);
        let eye = morph.eye().extend(1.0);
        let focus = DVec3::AXES.map(|axis| {
            (case.focus.centre.as_dvec3() - axis * f64::from(case.focus.radius)).extend(1.0)
        });
        for space in Space::ALL {
            let points = match space {
                Space::Model => vec![morph.mesh_center.extend(1.0)],
                Space::World | Space::View => [&focus[..], &[eye]].concat(),
                Space::Clip => [volume.near_face(), volume.slice(morph.reach)].concat(),
                _ => [volume.near_face(), volume.far_face()].concat(),
            };
            for aspect in [0.5, 1.0, 2.0] {
                let camera = Orbit::default().clip_from_display(&morph, space.into(), aspect);
                for &point in &points {
                    let clip = camera * morph.stop(space) * point;
                    assert!(clip.xyz().abs().max_element() <= clip.w, "{space:?}");
                }
            }
        }
    }
}

#[test]
fn impossible_input_still_gives_a_finite_map() {
    let breakages: [fn(&mut Case); 7] = [
        |case| case.chain.world_from_local = Mat4::from_scale(Vec3::new(1.0, 0.0, 1.0)),
        |case| case.chain.view_from_world = Mat4::NAN,
        |case| case.chain.clip_from_view = Mat4::ZERO,
        |case| case.chain.window_from_ndc = Mat4::NAN,
        |case| case.chain.target_size = UVec2::ZERO,
        |case| case.focus = sphere(Vec3::NAN, f32::INFINITY),
        |case| case.focus = sphere(case.chain.view_from_world.inverse().w_axis.xyz(), 0.0),
    ];
    for breakage in breakages {
        let mut case = Case::infinite(1.0);
        breakage(&mut case);
        let morph = case.morph();
        for progress in sweep(Space::Model, Space::Window) {
            assert!(morph.display_from_world(progress).as_mat4().is_finite());
        }
    }
}
