//! How a triangle's corners are mixed across it, and why that must be done in space and not on the
//! screen.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "The UVs are mixed by position on the screen (affine), so the left board \
    kinks along its diagonal. Small triangles hide the error, as on the right. Choose perspective \
    to mend both, and watch the middle triangle's colours slide away from you.";

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 44_f32.to_radians(),
        near: 2.5,
        far: 11.0,
    };
    let eye = Transform::from_xyz(0.0, 3.9, 5.6).looking_at(0.4 * Vec3::Z, Vec3::Y);
    let affine = Interpolate {
        mode: Interpolation::Affine,
        ..default()
    };
    props
        .camera_and_sun(lens, eye)?
        .insert((affine, Shading::Unlit));

    let chequer = props.image(uvec2(4, 8), |at| [CREAM, SLATE][(at.x + at.y) as usize % 2]);
    for (name, cells, x) in [("2 triangles", 1, -2.2), ("128 triangles", 8, 2.2)] {
        let size = vec2(2.2, 5.0);
        let board = ParametricSurface::new(SurfaceShape::Plane { size }, UVec2::splat(cells));
        props
            .textured(name, board, &chequer)
            .insert(Transform::from_xyz(x, 0.0, 0.0));
        props.label(name, 0.34, vec3(x, 0.45, -2.5));
    }

    // With pure red, green and blue corners, a pixel's linear colour is its three weights.
    let corners = [[-0.95, 0.0, 2.5], [0.95, 0.0, 2.5], [0.0, 0.0, -2.5]];
    let primaries = [LinearRgba::RED, LinearRgba::GREEN, LinearRgba::BLUE];
    let weights = Primitive::new(Topology::Triangles, corners.map(Vec3::from));
    let weights = weights.with_colors(primaries);
    let weights = props.unlit("Red, green, blue", weights, Color::WHITE).id();

    *inspector = Inspector {
        open: true,
        stage: Stage::Interpolate,
        selection: Some(Selection::of(weights)),
        pixel: props.middle_pixel(),
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}
