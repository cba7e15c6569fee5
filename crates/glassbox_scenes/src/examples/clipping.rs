//! What becomes of a triangle: kept whole, cut by a plane, dropped outside, or culled as a back face.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "The near plane cuts the tip off the selected triangle, leaving four corners. \
    Move the planes to cut more. Three grey triangles lie wholly outside, and one faces away: turn \
    off culling in Cull to see it.";

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    // The eye is at the origin and looks down -z, so the corners below are in view space too.
    let lens = Lens::FieldOfView {
        fov: 60_f32.to_radians(),
        near: 2.0,
        far: 8.0,
    };
    props.camera_and_sun(lens, Transform::IDENTITY)?;

    let mut triangle = |name, color, corners: [[f32; 3]; 3]| {
        let triangle = Primitive::new(Topology::Triangles, corners.map(Vec3::from));
        props.lit(name, triangle, color).id()
    };
    let near = [[0.0, -0.9, -1.0], [1.9, -0.9, -4.5], [-1.9, -0.9, -4.5]];
    let far = [[-2.0, 1.0, -6.0], [2.0, 1.0, -6.0], [0.0, 4.5, -10.0]];
    let left = [[-6.5, 0.4, -4.5], [-2.4, -1.2, -4.5], [-2.4, 1.6, -4.5]];
    let corner = [[2.5, -0.4, -5.0], [6.8, 1.2, -5.0], [4.0, 4.4, -5.0]];
    let selected = triangle("Cut by near", CORAL, near);
    triangle("Cut by far", SKY, far);
    triangle("Cut by left", TEAL, left);
    triangle("Cut by right and top", GOLD, corner);

    // Mirror images: the corners of one run anticlockwise as seen, and the other's clockwise.
    let front = [[-1.5, -0.7, -5.0], [-0.2, -0.7, -5.0], [-0.85, 0.5, -5.0]];
    triangle("Inside", CREAM, front);
    triangle("Back face", VIOLET, front.map(|[x, y, z]| [-x, y, z]));

    let around = |x: f32, y: f32, z: f32| {
        [
            [x - 0.7, y - 0.6, z],
            [x + 0.7, y - 0.6, z],
            [x, y + 0.6, z],
        ]
    };
    triangle("Beyond far", SLATE, around(-3.5, 2.5, -9.0));
    triangle("Below the bottom", SLATE, around(1.5, -3.2, -3.5));
    triangle("Behind the eye", SLATE, around(-1.2, 0.0, 1.0));

    *inspector = Inspector {
        open: true,
        stage: Stage::Clip,
        selection: Some(Selection::of(selected)),
        space: Space::View,
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}
