//! Where the scene is, as a camera sees it.

use super::subject::Subject;
use crate::{Inspector, ui::Sphere};
use bevy::{camera::primitives::Aabb, math::Affine3A, prelude::*};
use glassbox_spaces::{ProjectionMatrix, ViewMatrix};
use std::time::Duration;

const REFRESH: Duration = Duration::from_millis(500);
/// A larger scene is judged by this many of its meshes.
const MAX_SAMPLES: usize = 4096;
/// A mesh this many times the median size is a floor or a sky.
const BACKDROP_SIZE: f32 = 6.0;
/// How fast the focus glides to a new place, per second.
const GLIDE_RATE: f32 = 6.0;

type Meshes<'w, 's> = Query<
    'w,
    's,
    (
        &'static GlobalTransform,
        &'static Aabb,
        &'static InheritedVisibility,
    ),
    With<Mesh3d>,
>;
type Cameras<'w, 's> = Query<'w, 's, (&'static ViewMatrix, &'static ProjectionMatrix)>;

#[derive(Default)]
pub struct Survey {
    made_at: Duration,
    focus: Option<Sphere>,
}

/// Keeps the readings' focus around what the camera looks at, and a selected mesh that it misses.
pub fn follow_focus(
    mut subject: ResMut<Subject>,
    inspector: Res<Inspector>,
    cameras: Cameras,
    meshes: Meshes,
    time: Res<Time<Real>>,
    mut survey: Local<Survey>,
) {
    let Some((view, projection)) = subject.camera.and_then(|at| cameras.get(at).ok()) else {
        *survey = default();
        return;
    };
    if survey.focus.is_none() || time.elapsed() - survey.made_at >= REFRESH {
        let clip_from_world = projection.clip_from_view * view.view_from_world;
        let stride = meshes.iter().len().div_ceil(MAX_SAMPLES).max(1);
        let in_view = (meshes.iter().step_by(stride))
            .filter(|(.., visible)| visible.get())
            .map(|(transform, bounds, _)| bounding_sphere(transform.affine(), bounds))
            .filter(|sphere| is_within_sides(*sphere, clip_from_world));
        let eye = view.view_from_world.inverse().w_axis.truncate();
        survey.focus = focus(in_view.collect(), eye).or(survey.focus);
        survey.made_at = time.elapsed();
    }
    let verdict = (inspector.selection).and_then(|it| subject.readings.verdict(it.entity));
    let missed = verdict.filter(|it| !it.is_visible()).and_then(|it| {
        let (transform, bounds, _) = meshes.get(it.entity).ok()?;
        let mesh = bounding_sphere(transform.affine(), bounds);
        with_frustum(mesh, view.view_from_world)
    });
    if let Some(goal) = missed.or(survey.focus) {
        let focus = subject.readings.focus.get_or_insert(goal);
        let share = 1.0 - (-GLIDE_RATE * time.delta_secs()).exp();
        focus.centre = focus.centre.lerp(goal.centre, share);
        focus.radius = focus.radius.lerp(goal.radius, share);
    }
}

/// Around `mesh`, and around the view axis as far ahead as the mesh is away.
fn with_frustum(mesh: Sphere, view_from_world: Mat4) -> Option<Sphere> {
    let away = view_from_world
        .transform_point3(mesh.centre)
        .length()
        .max(mesh.radius);
    let ahead = view_from_world
        .inverse()
        .transform_point3(away * Vec3::NEG_Z);
    let centre = mesh.centre.midpoint(ahead);
    let radius = centre.distance(ahead) + mesh.radius.max(0.7 * away);
    (centre.is_finite() && radius.is_normal()).then_some(Sphere { centre, radius })
}

/// The least and greatest depth of the meshes that `camera` would see with no near or far plane.
pub fn depths(In(camera): In<Entity>, cameras: Cameras, meshes: Meshes) -> Option<(f32, f32)> {
    let (view, projection) = cameras.get(camera).ok()?;
    let clip_from_world = projection.clip_from_view * view.view_from_world;
    let shown = meshes.iter().filter(|(transform, bounds, visible)| {
        let sphere = bounding_sphere(transform.affine(), bounds);
        visible.get() && is_within_sides(sphere, clip_from_world)
    });
    let spans = shown.map(|(transform, bounds, _)| {
        let depth = -(view.view_from_world * transform.to_matrix()).row(2);
        let middle = depth.dot(bounds.center.extend(1.0));
        let reach = depth.abs().dot(bounds.half_extents.extend(0.0));
        (middle - reach, middle + reach)
    });
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

pub fn bounding_sphere(placement: Affine3A, bounds: &Aabb) -> Sphere {
    Sphere {
        centre: placement.transform_point3a(bounds.center).into(),
        radius: (placement.matrix3.abs() * bounds.half_extents).length(),
    }
}

/// Near and far are left out, so that dragging them does not move the outside view.
fn is_within_sides(sphere: Sphere, clip_from_world: Mat4) -> bool {
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
    let reaches = |plane: Vec4| {
        plane.dot(sphere.centre.extend(1.0)) >= -sphere.radius * plane.truncate().length()
    };
    sphere.radius.is_finite() && [w + x, w - x, w + y, w - y].into_iter().all(reaches)
}

/// Around most of `spheres`: not the huge ones, nor the farthest tenth.
fn focus(mut spheres: Vec<Sphere>, eye: Vec3) -> Option<Sphere> {
    spheres.retain(|sphere| sphere.radius > 0.0);
    spheres.sort_by(|a, b| a.radius.total_cmp(&b.radius));
    let median = spheres.get(spheres.len().checked_sub(1)? / 2)?.radius;
    spheres.retain(|sphere| sphere.radius <= BACKDROP_SIZE * median);
    spheres.sort_by(|a, b| a.centre.distance(eye).total_cmp(&b.centre.distance(eye)));
    spheres.truncate(spheres.len() - spheres.len() / 10);

    let centre = spheres.iter().map(|sphere| sphere.centre).sum::<Vec3>() / spheres.len() as f32;
    let reaches = spheres
        .iter()
        .map(|it| it.centre.distance(centre) + it.radius);
    let radius = reaches.fold(0.0, f32::max);
    (centre.is_finite() && radius.is_normal()).then_some(Sphere { centre, radius })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_focus_leaves_out_the_floor() {
        let [cube, floor] =
            [(Vec3::Y, 1.0), (Vec3::ZERO, 500.0)].map(|(centre, radius)| Sphere { centre, radius });
        assert_eq!(focus(vec![floor, cube], Vec3::Z), Some(cube));
        assert_eq!(focus(Vec::new(), Vec3::Z), None);
    }

    #[test]
    fn a_missed_mesh_is_framed_with_the_view_ahead() {
        let behind = Sphere {
            centre: 10.0 * Vec3::Z,
            radius: 1.0,
        };
        let both = with_frustum(behind, Mat4::IDENTITY).unwrap();
        for point in [11.0 * Vec3::Z, Vec3::ZERO, 10.0 * Vec3::NEG_Z] {
            assert!(point.distance(both.centre) <= both.radius);
        }
        assert_eq!(with_frustum(behind, Mat4::NAN), None);
    }

    #[test]
    fn depths_span_what_is_in_front_and_not_what_is_behind() {
        let mut world = World::new();
        let clip_from_view = Mat4::perspective_infinite_reverse_rh(1.0, 1.0, 5.0);
        let camera = (ViewMatrix::default(), ProjectionMatrix { clip_from_view });
        let camera = world.spawn(camera).id();
        for z in [-3.0, -9.0, 20.0] {
            world.spawn((
                Mesh3d::default(),
                GlobalTransform::from_xyz(0.0, 0.0, z),
                Aabb::from_min_max(Vec3::NEG_ONE, Vec3::ONE),
                InheritedVisibility::VISIBLE,
            ));
        }
        let found = world.run_system_cached_with(depths, camera).unwrap();
        assert_eq!(found, Some((2.0, 10.0)));
    }
}
