//! Keeps a camera's last good transform and projection in use while its own are impossible.
//!
//! They go into what Bevy derives as well ([`GlobalTransform`], [`Camera::clip_from_view`] and
//! [`Frustum`]), so that its culling, lighting and passes agree with Glassbox's. The [`Transform`]
//! and the [`Projection`] stay as the user set them.

use bevy::{camera::primitives::Frustum, prelude::*};

use crate::{
    SpaceError,
    lens::check_projection,
    validity::{check_affine, check_projective, require},
};

#[derive(Component, Default)]
pub(crate) struct CameraGuard {
    good_transform: GlobalTransform,
    /// What propagation gave, while `good_transform` stands in for it.
    bad_transform: Option<(GlobalTransform, SpaceError)>,
    /// With its matrix, for the sub-view of the time.
    good_projection: Option<(Projection, Mat4)>,
    projection_error: Option<SpaceError>,
}

impl CameraGuard {
    pub fn error(&self) -> Option<SpaceError> {
        (self.bad_transform.map(|(_, error)| error)).or(self.projection_error)
    }
}

/// Propagation skips what has not changed, so it must find what it left.
pub(crate) fn release_transforms(mut cameras: Query<(&mut CameraGuard, &mut GlobalTransform)>) {
    for (mut guard, mut transform) in &mut cameras {
        if let Some((bad, _)) = guard.bad_transform.take() {
            *transform.bypass_change_detection() = bad;
        }
    }
}

pub(crate) fn hold_transforms(mut cameras: Query<(&mut CameraGuard, &mut GlobalTransform)>) {
    for (mut guard, mut transform) in &mut cameras {
        match check_transform(&transform) {
            Ok(()) => guard.good_transform = *transform,
            Err(error) => {
                guard.bad_transform = Some((*transform, error));
                *transform.bypass_change_detection() = guard.good_transform;
            }
        }
    }
}

fn check_transform(transform: &GlobalTransform) -> Result<(), SpaceError> {
    check_affine(transform.affine())?;
    let view_from_world = transform.to_matrix().inverse();
    require(view_from_world.is_finite(), SpaceError::NotFinite)
}

pub(crate) fn hold_projections(
    mut cameras: Query<(
        &mut CameraGuard,
        Ref<Projection>,
        &GlobalTransform,
        &mut Camera,
        &mut Frustum,
    )>,
) {
    for (mut guard, projection, transform, mut camera, mut frustum) in &mut cameras {
        let checked = check_projection(&projection).and_then(|()| {
            let clip_from_view = match &camera.sub_camera_view {
                Some(sub_view) => projection.get_clip_from_view_for_sub(sub_view),
                None => projection.get_clip_from_view(),
            };
            check_projective(clip_from_view).map(|()| clip_from_view)
        });
        guard.projection_error = checked.err();
        match (checked, &mut guard.good_projection) {
            (Ok(matrix), Some((_, good))) if !projection.is_changed() => *good = matrix,
            (Ok(matrix), good) => *good = Some((Projection::clone(&projection), matrix)),
            (Err(_), good) => {
                let (good, matrix) = good.get_or_insert_with(|| default_projection(&camera));
                if camera.clip_from_view() != *matrix {
                    camera.computed.clip_from_view = *matrix;
                }
                if frustum.is_changed() {
                    *frustum = good.compute_frustum(transform);
                }
            }
        }
    }
}

fn default_projection(camera: &Camera) -> (Projection, Mat4) {
    let size = camera.physical_viewport_size().unwrap_or_default();
    let size = size.max(UVec2::ONE).as_vec2();
    let mut projection = Projection::default();
    projection.update(size.x, size.y);
    let clip_from_view = projection.get_clip_from_view();
    (projection, clip_from_view)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Chain, Impossible, testing};

    fn state(app: &mut App, camera: Entity) -> (Chain, Frustum, Option<SpaceError>) {
        app.update();
        let world = app.world();
        let chain = Chain::of(world, camera, None).unwrap();
        let bevys = world.get::<Camera>(camera).unwrap().clip_from_view();
        assert_eq!(bevys, chain.clip_from_view);
        let error = world.get::<Impossible>(camera).map(|marked| marked.0);
        (chain, *world.get::<Frustum>(camera).unwrap(), error)
    }

    fn perspective(fov: f32, near: f32) -> Projection {
        Projection::Perspective(PerspectiveProjection {
            fov,
            near,
            ..default()
        })
    }

    #[test]
    fn an_impossible_projection_keeps_the_last_good_matrices() {
        let mut app = testing::app();
        let camera = app
            .world_mut()
            .spawn((Camera3d::default(), perspective(1.0, 0.5)))
            .id();
        let (good, good_frustum, _) = state(&mut app, camera);
        let flat = OrthographicProjection {
            scale: 0.0,
            ..OrthographicProjection::default_3d()
        };
        for (projection, expected) in [
            (perspective(0.0, 0.5), SpaceError::FieldOfView),
            (perspective(f32::NAN, 0.5), SpaceError::NotFinite),
            (perspective(1.0, 0.0), SpaceError::NearNotPositive),
            (perspective(1.0, 1000.0), SpaceError::NearBeyondFar),
            (Projection::Orthographic(flat), SpaceError::NoHeight),
            (
                Projection::custom(PerspectiveProjection {
                    near: 0.0,
                    ..default()
                }),
                SpaceError::Singular,
            ),
        ] {
            app.world_mut().entity_mut(camera).insert(projection);
            for _ in 0..2 {
                let (chain, frustum, error) = state(&mut app, camera);
                assert_eq!((chain, error), (good, Some(expected)));
                assert_eq!(frustum.half_spaces, good_frustum.half_spaces);
            }
        }
        app.world_mut()
            .entity_mut(camera)
            .insert(perspective(1.0, 2.0));
        let (chain, _, error) = state(&mut app, camera);
        assert_eq!((chain.clip_from_view.w_axis.z, error), (2.0, None));
    }

    #[test]
    fn an_impossible_rig_keeps_the_view_and_mending_it_reaches_the_children() {
        let mut app = testing::app();
        let place = Transform::from_xyz(1.0, 2.0, 3.0);
        let world = app.world_mut();
        let rig = world.spawn(place).id();
        let camera = world.spawn((Camera3d::default(), ChildOf(rig))).id();
        let lamp = world.spawn((Transform::IDENTITY, ChildOf(camera))).id();
        let (good, ..) = state(&mut app, camera);
        for (transform, expected) in [
            (place.with_scale(Vec3::ZERO), Some(SpaceError::Singular)),
            (
                place.with_translation(Vec3::NAN),
                Some(SpaceError::NotFinite),
            ),
            (place, None),
        ] {
            app.world_mut().entity_mut(rig).insert(transform);
            for _ in 0..2 {
                let (chain, _, error) = state(&mut app, camera);
                assert_eq!((chain, error), (good, expected));
            }
        }
        assert_eq!(app.world().get(lamp), Some(&GlobalTransform::from(place)));
    }

    #[test]
    fn a_camera_that_was_never_possible_has_the_defaults() {
        let mut app = testing::app();
        let broken = (Transform::from_scale(Vec3::ZERO), perspective(0.0, 1.0));
        let broken = app.world_mut().spawn((Camera3d::default(), broken)).id();
        let plain = app.world_mut().spawn(Camera3d::default()).id();
        let (chain, _, error) = state(&mut app, broken);
        assert_eq!(error, Some(SpaceError::Singular));
        assert_eq!(chain, state(&mut app, plain).0);
    }
}
