//! Where light is worked out: once for a triangle, at each vertex or at each pixel.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "Three balls under a sun and a circling lamp. Go through the models: flat \
    shows the triangles, Gouraud hides them but smears the coarse ball's light, and Blinn-Phong \
    adds a highlight to Lambert. Then show each term alone.";

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup).add_systems(Update, spin);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 36_f32.to_radians(),
        near: 4.0,
        far: 13.0,
    };
    let eye = Transform::from_xyz(0.0, 2.8, 7.6).looking_at(Vec3::Y, Vec3::Y);
    props.camera_and_sun(lens, eye)?.insert(Shading::BlinnPhong);
    props.floor(9, 6);

    let mut ball = |rings: u32, color, x| {
        // Two to a cell, but one at each pole.
        let triangles = (4 * rings * (rings - 1)).to_string();
        props.label(&triangles, 0.32, vec3(x, 2.35, 0.0));
        let cells = uvec2(rings, 2 * rings);
        let ball = ParametricSurface::new(SurfaceShape::Sphere { radius: 1.0 }, cells);
        let poles_up = Quat::from_rotation_x(-FRAC_PI_2);
        let mut ball = props.lit(&format!("{triangles} triangles"), ball, color);
        ball.insert(Transform::from_xyz(x, 1.0, 0.0).with_rotation(poles_up))
            .id()
    };
    ball(5, CORAL, -2.5);
    let middle = ball(9, TEAL, 0.0);
    ball(36, VIOLET, 2.5);

    let arm = (Name::new("Lamp arm"), Spin(0.5 * Vec3::Y));
    let arm = (arm, Transform::default(), Visibility::default());
    let arm = props.commands.spawn(arm).id();
    let lamp = PointLight {
        color: GOLD,
        intensity: 150_000.0,
        ..default()
    };
    let bulb = ParametricSurface::new(SurfaceShape::Sphere { radius: 0.07 }, uvec2(6, 12));
    let place = Transform::from_xyz(-2.0, 2.7, 1.6);
    props.unlit("Lamp", (bulb, lamp, place, ChildOf(arm)), GOLD);

    *inspector = Inspector {
        open: true,
        stage: Stage::Shade,
        selection: Some(Selection {
            // The one at the middle pixel.
            triangle: 213,
            ..Selection::of(middle)
        }),
        pixel: props.middle_pixel(),
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}
