//! One more window on the same scene, with a camera and settings of its own.

use bevy::{
    camera::RenderTarget,
    prelude::*,
    window::{WindowCloseRequested, WindowRef},
};
use bevy_glassbox::{batch::Look, prelude::*};

use super::shown;

/// On the window, whose child is its camera.
#[derive(Component)]
struct SecondWindow {
    /// The scene's own camera, which it lasts no longer than.
    first_camera: Entity,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, close);
}

/// It starts with the first camera's view, and the inspector turns to it.
pub fn open(world: &mut World) {
    let Some(first_camera) = shown::camera(world) else {
        return;
    };
    let first = world.entity(first_camera);
    let look = Look {
        settings: Settings::of(first),
        ..default()
    };
    let place = first
        .get::<GlobalTransform>()
        .map(GlobalTransform::compute_transform);
    let view = (
        place.unwrap_or_default(),
        first.get::<Projection>().cloned().unwrap_or_default(),
    );
    let window = Window {
        title: "Second window - Glassbox".into(),
        resolution: (640, 360).into(),
        ..default()
    };
    let parent = (Transform::IDENTITY, Visibility::default());
    let window = world
        .spawn((window, parent, SecondWindow { first_camera }))
        .id();
    let target = RenderTarget::Window(WindowRef::Entity(window));
    let mut camera = world.spawn((look.camera(), view, target, ChildOf(window)));
    let camera = camera.insert(Name::new("Second window")).id();
    world.resource_mut::<Inspector>().camera = Some(camera);
}

fn close(
    mut requests: MessageReader<WindowCloseRequested>,
    windows: Query<(Entity, &SecondWindow)>,
    cameras: Query<(), With<Camera>>,
    mut commands: Commands,
) {
    let asked = Vec::from_iter(requests.read().map(|request| request.window));
    for (window, second) in windows {
        if asked.contains(&window) || !cameras.contains(second.first_camera) {
            commands.entity(window).despawn();
        }
    }
}
