//! A split screen. Glassbox draws the left half and Bevy the right, and either can be inspected.

use bevy::{camera::Viewport, prelude::*, window::PrimaryWindow};
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "Two cameras share the window: choose one in the toolbar. Only the left has \
    Glassbox, so on the right your changes go to a preview. F12 shows both.";

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup)
        .add_systems(Update, (spin, share_window));
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 50_f32.to_radians(),
        near: 1.0,
        far: 12.0,
    };
    let from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(0.8 * Vec3::Y, Vec3::Y);
    let mut left = props.camera_and_sun(lens, from(0.0, 2.0, 5.0))?;
    inspector.camera = Some(left.insert(Name::new("Left")).id());
    props.commands.spawn((
        Name::new("Right"),
        Eye,
        Camera3d::default(),
        Camera {
            order: 1,
            ..default()
        },
        from(4.0, 4.0, 1.0),
    ));

    props.floor(6, 6);
    let (major, minor) = (0.7, 0.25);
    let ring = ParametricSurface::new(SurfaceShape::Torus { major, minor }, uvec2(16, 32));
    let place = Transform::from_xyz(0.0, 1.1, 0.0);
    (props.lit("Ring", ring, GOLD)).insert((place, Spin(0.5 * Vec3::X)));

    inspector.open = true;
    inspector.caption = Some(CAPTION.into());
    Ok(())
}

/// Gives each camera a half, from the left in the order in which they draw.
fn share_window(
    window: Single<&Window, With<PrimaryWindow>>,
    mut shared: Local<UVec2>,
    mut cameras: Query<&mut Camera, With<Eye>>,
) {
    let half = (window.physical_size() / uvec2(2, 1)).max(UVec2::ONE);
    // Only after a resize, so that the inspector can edit the viewports too.
    if std::mem::replace(&mut *shared, half) == half {
        return;
    }
    for mut camera in &mut cameras {
        camera.viewport = Some(Viewport {
            physical_position: uvec2(camera.order as u32 * half.x, 0),
            physical_size: half,
            ..default()
        });
    }
}
