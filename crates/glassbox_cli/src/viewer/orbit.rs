//! Orbit, pan and zoom.
//!
//! `PanOrbitCamera` overwrites an orthographic projection, panics on a custom one, and wants up
//! along an axis. So it steers a stand-in, in a frame where up is +y, and the camera follows.

use bevy::{camera::CameraUpdateSystems, prelude::*, window::PrimaryWindow};
use bevy_glassbox::inspector::InspectorHasPointer;
use bevy_panorbit_camera::{
    ActiveCameraData, PanOrbitCamera, PanOrbitCameraPlugin, PanOrbitCameraSystemSet,
};

use crate::scene::View;

/// The entity that `PanOrbitCamera` steers.
#[derive(Component)]
struct StandIn {
    camera: Entity,
    world_from_upright: Quat,
    /// From the camera to the focus. An orthographic zoom changes the scale instead.
    distance: f32,
    /// The orbit's radius when the camera last followed.
    radius: f32,
    /// Where the orbit knows the camera to be.
    placed: Transform,
}

impl StandIn {
    /// Puts `orbit` at rest with the camera at `placed`. Returns the stand-in's transform.
    fn seat(&mut self, orbit: &mut PanOrbitCamera, placed: Transform) -> Transform {
        self.placed = placed;
        let upright = Transform::from_rotation(self.world_from_upright.inverse()) * placed;
        orbit.focus = upright.translation + upright.forward() * self.distance;
        orbit.target_focus = orbit.focus;
        orbit.target_yaw = f32::atan2(-upright.right().z, upright.right().x);
        orbit.target_pitch = f32::atan2(upright.back().y, upright.up().y.max(0.0));
        orbit.target_radius = self.radius;
        orbit.yaw = Some(orbit.target_yaw);
        orbit.pitch = Some(orbit.target_pitch);
        orbit.radius = Some(self.radius);
        upright
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(PanOrbitCameraPlugin)
        .insert_resource(ActiveCameraData {
            manual: true,
            ..default()
        })
        .add_systems(
            PostUpdate,
            (
                (catch_up, describe_view).before(PanOrbitCameraSystemSet),
                (follow.after(PanOrbitCameraSystemSet))
                    .before(TransformSystems::Propagate)
                    .before(CameraUpdateSystems),
            ),
        );
}

/// Lets the pointer move `camera`, which stays exactly at `view` until it does.
pub fn attach(world: &mut World, camera: Entity, view: &View) {
    if let Ok(last) = world
        .query_filtered::<Entity, With<StandIn>>()
        .single(world)
    {
        world.despawn(last);
    }
    let radius = view.distance().max(1e-3 * view.radius);
    let mut orbit = PanOrbitCamera {
        zoom_lower_limit: 0.01 * radius.min(view.radius),
        zoom_upper_limit: Some(50.0 * radius.max(view.radius)),
        zoom_sensitivity: 0.5,
        use_real_time: true,
        initialized: true,
        ..default()
    };
    let mut stand_in = StandIn {
        camera,
        world_from_upright: Quat::from_rotation_arc(Vec3::Y, *view.up),
        distance: radius,
        radius,
        placed: view.transform,
    };
    let upright = stand_in.seat(&mut orbit, view.transform);
    // `PanOrbitCamera` brings a camera with it, but does not need one to steer.
    world
        .spawn((orbit, upright, stand_in))
        .remove::<(Camera3d, Camera)>();
}

/// From the camera to the point that it orbits round.
pub fn distance(world: &World) -> Option<f32> {
    Some(world.try_query::<&StandIn>()?.single(world).ok()?.distance)
}

/// Once the inspector has moved the camera, the next drag goes on from there.
fn catch_up(
    stand_in: Single<(&mut StandIn, &mut PanOrbitCamera, &mut Transform)>,
    cameras: Query<&Transform, Without<StandIn>>,
) {
    let (mut stand_in, mut orbit, mut upright) = stand_in.into_inner();
    if let Ok(&placed) = cameras.get(stand_in.camera)
        && placed != stand_in.placed
    {
        // Unnoticed, or the camera would follow and lose its roll.
        *upright.bypass_change_detection() = stand_in.seat(&mut orbit, placed);
    }
}

/// Tells the orbit whether the pointer is its own, and how far a drag across the picture pans.
fn describe_view(
    stand_in: Single<(Entity, &StandIn, &mut PanOrbitCamera, &mut Projection)>,
    cameras: Query<&Camera>,
    window: Single<&Window, With<PrimaryWindow>>,
    inspector_has_pointer: Res<InspectorHasPointer>,
    mut active: ResMut<ActiveCameraData>,
) {
    let (entity, stand_in, mut orbit, mut projection) = stand_in.into_inner();
    let Ok(camera) = cameras.get(stand_in.camera) else {
        return;
    };
    orbit.enabled = !inspector_has_pointer.0;
    active.entity = Some(entity);
    active.viewport_size = camera.logical_viewport_size();
    active.window_size = Some(window.size());

    // The orbit takes the picture to be `fov * radius` high at the focus.
    let clip_from_view = camera.clip_from_view();
    let w = (clip_from_view * Vec4::new(0.0, 0.0, -stand_in.distance, 1.0)).w;
    let size = 2.0 * w / Vec2::new(clip_from_view.x_axis.x, clip_from_view.y_axis.y);
    *projection = Projection::Perspective(PerspectiveProjection {
        fov: size.y / stand_in.radius,
        aspect_ratio: size.x / size.y,
        ..default()
    });
}

fn follow(
    stand_in: Single<(&mut StandIn, &PanOrbitCamera, Ref<Transform>)>,
    mut cameras: Query<(&mut Transform, &mut Projection), Without<StandIn>>,
) {
    let (mut stand_in, orbit, upright) = stand_in.into_inner();
    let Ok((mut transform, mut projection)) = cameras.get_mut(stand_in.camera) else {
        return;
    };
    if upright.is_added() || !upright.is_changed() {
        return;
    }
    let radius = orbit.radius.unwrap_or(stand_in.radius);
    let zoom = radius / std::mem::replace(&mut stand_in.radius, radius);
    match &mut *projection {
        Projection::Orthographic(orthographic) => orthographic.scale *= zoom,
        _ => stand_in.distance *= zoom,
    }
    let eye = orbit.focus + upright.back() * stand_in.distance;
    *transform =
        Transform::from_rotation(stand_in.world_from_upright) * upright.with_translation(eye);
    stand_in.placed = *transform;
}
