//! Every primitive: the same six points joined in different ways, two polygons and five surfaces,
//! all retained, and a comet drawn afresh in each frame.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_glassbox::prelude::*;

use crate::kit::props::*;

const CAPTION: &str = "Top: points and lines, and a comet in immediate mode. Middle: triangles, \
    strip, fan and polygons; the star is hollow by the even-odd rule. Bottom: surfaces. Click one, \
    then change its topology or cells.";

const RAINBOW: [Color; 6] = [CORAL, GOLD, CREAM, TEAL, SKY, VIOLET];

/// Adds the scene to an app that has `GlassboxPlugins`.
pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (setup, spawn_surfaces))
        .add_systems(Update, draw_comet);
}

fn setup(mut props: Props, mut inspector: ResMut<Inspector>) -> Result {
    let lens = Lens::FieldOfView {
        fov: 40_f32.to_radians(),
        near: 7.5,
        far: 10.5,
    };
    props.camera_and_sun(lens, Transform::from_xyz(0.0, 0.0, 9.0))?;

    let hexagon = [0, 1, 2, 3, 4, 5].map(|n| on_circle(n, 6));
    let zigzag = [0, 1, 5, 2, 4, 3].map(|n| on_circle(n, 6));
    let dart = [
        on_circle(0, 6),
        on_circle(2, 6),
        vec3(0.0, -0.05, 0.0),
        on_circle(4, 6),
    ];
    let star = [0, 2, 4, 1, 3].map(|n| on_circle(n, 5));

    let mut exhibit = |name, topology, points: &[Vec3], place| {
        let colors = RAINBOW.into_iter().take(points.len());
        let primitive = Primitive::new(topology, points.iter().copied()).with_colors(colors);
        // Both sizes on each, so that it stays easy to see in whatever topology you choose.
        let sizes = (PointRadius(9.0), LineWidth(6.0));
        let bundle = (primitive, sizes, Transform::from_translation(place));
        props.unlit(name, bundle, Color::WHITE).id()
    };
    exhibit("Points", Topology::Points, &hexagon, cell(0, 0));
    exhibit("Lines", Topology::Lines, &hexagon, cell(1, 0));
    exhibit("Line strip", Topology::LineStrip, &hexagon, cell(2, 0));
    exhibit("Line loop", Topology::LineLoop, &hexagon, cell(3, 0));
    exhibit("Triangles", Topology::Triangles, &hexagon, cell(0, 1));
    exhibit(
        "Triangle strip",
        Topology::TriangleStrip,
        &zigzag,
        cell(1, 1),
    );
    let fan = exhibit("Triangle fan", Topology::TriangleFan, &hexagon, cell(2, 1));
    exhibit("Concave polygon", Topology::Polygon, &dart, cell(3, 1));
    exhibit(
        "Self-crossing polygon",
        Topology::Polygon,
        &star,
        cell(4, 1),
    );

    *inspector = Inspector {
        open: true,
        stage: Stage::Assembly,
        selection: Some(Selection::of(fan)),
        space: Space::Model,
        caption: Some(CAPTION.into()),
        ..inspector.clone()
    };
    Ok(())
}

fn spawn_surfaces(mut props: Props) {
    let (radius, height) = (0.6, 1.2);
    let surfaces = [
        ("Sphere", SurfaceShape::Sphere { radius: 0.72 }, CORAL),
        (
            "Torus",
            SurfaceShape::Torus {
                major: 0.56,
                minor: 0.24,
            },
            GOLD,
        ),
        ("Cylinder", SurfaceShape::Cylinder { radius, height }, TEAL),
        ("Cone", SurfaceShape::Cone { radius, height }, SKY),
        ("Saddle", SurfaceShape::Custom(saddle), VIOLET),
    ];
    for (column, (name, shape, color)) in (0..).zip(surfaces) {
        let surface = ParametricSurface::new(shape, uvec2(12, 24));
        let tilted =
            Transform::from_translation(cell(column, 2)).with_rotation(Quat::from_rotation_x(0.4));
        // Open surfaces show their insides.
        let material = StandardMaterial {
            double_sided: true,
            cull_mode: None,
            ..color.into()
        };
        props.spawn(name, (surface, tilted), material);
    }
}

/// Immediate mode: nothing is kept, so a shape moves by being drawn somewhere else.
fn draw_comet(mut draw: Draw, time: Res<Time>) {
    let path = |seconds_ago: f32| {
        let t = time.elapsed_secs() - seconds_ago;
        cell(4, 0) + 0.7 * vec3((2.0 * t).sin(), (3.0 * t).sin(), (2.0 * t).cos())
    };
    draw.polyline((0..64).map(|n| path(n as f32 / 24.0)), 3.0, SKY);
    draw.point(path(0.0), 9.0, GOLD);
}

fn saddle(uv: Vec2) -> Vec3 {
    let Vec2 { x, y } = 1.3 * (uv - 0.5);
    vec3(x, 0.8 * (x * x - y * y), -y)
}

/// The nth of `count` points, anticlockwise from the top.
fn on_circle(n: u8, count: u8) -> Vec3 {
    Quat::from_rotation_z(TAU * f32::from(n) / f32::from(count)) * (0.8 * Vec3::Y)
}

/// A place in the gallery, counted from the top left.
fn cell(column: u8, row: u8) -> Vec3 {
    2.0 * vec3(f32::from(column) - 2.0, 1.0 - f32::from(row), 0.0)
}
