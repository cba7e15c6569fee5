//! Which pixels a triangle gets: those whose centre it covers, and on an edge, by the fill rule.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "The picture has only 24 rows. The diamond's halves meet exactly on a row of \
    pixel centres, and the top-left rule gives it to the lower one: try the other rules. The \
    turning needle breaks up wherever it slips between centres.";

const ROWS: u32 = 24;
const DISTANCE: f32 = 30.0;

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, setup).add_systems(Update, spin);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    // At z = 0 a unit is one pixel high, so rows of centres lie at y = ±0.5, ±1.5 and so on.
    let lens = Lens::FieldOfView {
        fov: 2.0 * ops::atan(ROWS as f32 / 2.0 / DISTANCE),
        near: DISTANCE - 10.0,
        far: DISTANCE + 10.0,
    };
    let coarse = Raster {
        rows: Some(ROWS),
        ..default()
    };
    props
        .camera_and_sun(lens, Transform::from_xyz(0.0, 0.0, DISTANCE))?
        .insert((coarse, Msaa::Off, Shading::Unlit));

    let triangle =
        |corners: [Vec2; 3]| Primitive::new(Topology::Triangles, corners.map(|it| it.extend(0.0)));
    let (left, right) = (vec2(-7.3, -0.5), vec2(7.3, -0.5));
    props.unlit("Upper half", triangle([left, right, vec2(1.6, 9.8)]), GOLD);
    let lower = triangle([right, left, vec2(-1.6, -10.2)]);
    let lower = props.unlit("Lower half", lower, CORAL).id();

    let turning = |x: f32| (Transform::from_xyz(x, 0.0, 0.0), Spin(0.15 * Vec3::Z));
    let needle = triangle([vec2(-0.7, -5.5), vec2(0.7, -5.5), vec2(0.0, 6.0)]);
    props.unlit("Needle", (needle, turning(-14.0)), TEAL);
    let wheel = triangle([vec2(-4.8, -2.8), vec2(4.8, -2.8), vec2(0.0, 5.5)]);
    props.unlit("Turning triangle", (wheel, turning(14.0)), SKY);

    *inspector = Inspector {
        open: true,
        stage: Stage::Raster,
        selection: Some(Selection::of(lower)),
        pixel: props.middle_pixel(),
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}
