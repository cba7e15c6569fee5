//! Steps an app with no renderer, and looks at the entities that [`Draw`] leaves in it.

use std::time::Duration;

use bevy::{
    camera::primitives::Aabb, ecs::system::RunSystemOnce, prelude::*, time::TimeUpdateStrategy,
};
use glassbox_render::{LineWidth, PointRadius};

use super::{Draw, frame::Frame, pool::IDLE_FRAMES};
use crate::{
    ParametricSurface, SurfaceShape, mesh_data,
    testing::{app, area, indices, mesh_of, regular},
};

const WHITE: Color = Color::WHITE;

/// Runs one frame that draws this.
fn frame(app: &mut App, system: impl Fn(Draw) + Send + Sync + 'static) {
    app.world_mut().run_system_once(system).unwrap();
    app.update();
}

/// The visible entities, in the order of their names.
fn shown(app: &mut App) -> Vec<Entity> {
    let mut query = app
        .world_mut()
        .query::<(Entity, &Name, &InheritedVisibility)>();
    let all = query.iter(app.world()).sort::<&Name>();
    all.filter(|it| it.2.get()).map(|it| it.0).collect()
}

fn mesh_entities(app: &mut App) -> usize {
    app.world_mut().query::<&Mesh3d>().iter(app.world()).count()
}

fn uploads(app: &mut App) -> usize {
    let mut events = app.world_mut().resource_mut::<Messages<AssetEvent<Mesh>>>();
    let is_upload = |it: &AssetEvent<Mesh>| {
        matches!(it, AssetEvent::Added { .. } | AssetEvent::Modified { .. })
    };
    events.drain().filter(is_upload).count()
}

#[test]
fn a_shape_shows_for_one_frame_and_leaves_nothing_behind() {
    let mut app = app();
    frame(&mut app, |mut draw| {
        draw.polyline([Vec3::X], 1.0, WHITE);
        draw.point(Vec3::X, 0.0, WHITE);
    });
    assert_eq!(mesh_entities(&mut app), 0);

    frame(&mut app, |mut draw| draw.point(Vec3::X, 4.0, WHITE));
    let point = shown(&mut app)[0];
    assert_eq!(app.world().get(point), Some(&PointRadius(4.0)));
    assert_eq!(app.world().get::<Aabb>(point).unwrap().center, Vec3A::X);

    app.update();
    assert_eq!(shown(&mut app), []);

    frame(&mut app, |mut draw| draw.point(Vec3::Y, 5.0, WHITE));
    assert_eq!(shown(&mut app), [point]);
    assert_eq!(app.world().get(point), Some(&PointRadius(5.0)));
    assert_eq!(app.world().get::<Aabb>(point).unwrap().center, Vec3A::Y);

    (0..=IDLE_FRAMES).for_each(|_| app.update());
    assert_eq!(mesh_entities(&mut app), 0);
}

#[test]
fn systems_share_batches_by_kind_and_size_and_equal_frames_upload_nothing() {
    let mut app = app();
    let first = |mut draw: Draw| {
        draw.line_loop(regular(3, 1), 2.0, WHITE);
        draw.line(Vec3::ZERO, Vec3::X, 3.0, WHITE);
        draw.triangle_fan(regular(4, 1), WHITE);
    };
    let second = |mut draw: Draw| {
        draw.polyline(regular(3, 1), 2.0, WHITE);
        draw.polygon(regular(4, 1), WHITE);
        draw.triangle_strip([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::X + Vec3::Y], WHITE);
        draw.triangles([Vec3::ZERO, Vec3::X, Vec3::Y], WHITE);
    };
    app.add_systems(Update, (first, second).chain());
    app.update();

    let shown = shown(&mut app);
    assert_eq!(shown.len(), 3);
    let width = |n: usize| app.world().get::<LineWidth>(shown[n]).map(|it| it.0);
    assert_eq!([0, 1, 2].map(width), [Some(2.0), Some(3.0), None]);
    let lines = indices(mesh_of(&app, shown[0]).unwrap());
    assert_eq!(lines.len(), 2 * (3 + 2));
    assert_eq!(lines.iter().max(), Some(&5));
    assert!((area(mesh_of(&app, shown[2]).unwrap()) - 5.5).abs() < 1e-5);

    assert_eq!(uploads(&mut app), 3);
    app.update();
    assert_eq!(uploads(&mut app), 0);
}

#[test]
fn a_surface_is_placed_and_lit() {
    let mut app = app();
    frame(&mut app, |mut draw| {
        let floor = ParametricSurface::new(SurfaceShape::Plane { size: Vec2::ONE }, UVec2::ONE);
        let upright = Quat::from_rotation_arc(Vec3::Y, Vec3::Z);
        draw.surface(&floor, Isometry3d::new(Vec3::Z, upright), WHITE);
        draw.surface_from_fn(UVec2::ONE, |uv| uv.extend(1.0), WHITE);
    });
    let walls = shown(&mut app)[0];
    let mesh = mesh_of(&app, walls).unwrap();
    assert!((area(mesh) - 2.0).abs() < 1e-5);
    for values in [mesh_data::positions(mesh), mesh_data::normals(mesh)] {
        assert_eq!(values.len(), 8);
        assert!(values.iter().all(|it| (it[2] - 1.0).abs() < 1e-5));
    }
    let material = app.world().get::<MeshMaterial3d<StandardMaterial>>(walls);
    let materials = app.world().resource::<Assets<StandardMaterial>>();
    assert!(!materials.get(material.unwrap()).unwrap().unlit);
}

#[test]
fn a_fixed_step_shows_once_in_every_frame_until_the_next() {
    // Frames with no step, and frames with several.
    for frame_millis in [4, 35] {
        let mut app = app();
        let frame_time = Duration::from_millis(frame_millis);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(frame_time))
            .insert_resource(Time::<Fixed>::from_hz(100.0))
            .add_systems(FixedUpdate, |mut draw: Draw| {
                draw.point(Vec3::X, 1.0, WHITE)
            })
            .add_systems(Update, |mut draw: Draw| draw.point(Vec3::Y, 1.0, WHITE));
        (0..4).for_each(|_| app.update());
        for _ in 0..10 {
            app.update();
            let points = shown(&mut app)[0];
            assert_eq!(mesh_of(&app, points).unwrap().count_vertices(), 2);
        }
    }
}

#[test]
fn bad_calls_are_skipped_with_a_warning_each() {
    let mut app = app();
    for _ in 0..2 {
        frame(&mut app, |mut draw| {
            draw.points([Vec3::X, Vec3::NAN], 1.0, WHITE);
            draw.point(Vec3::Y, 1.0, WHITE);
            draw.line(Vec3::X, Vec3::Y, f32::NAN, WHITE);
            draw.polygon(regular(3, 1), LinearRgba::NAN);
        });
    }
    let shown = shown(&mut app);
    assert_eq!(shown.len(), 1);
    let points = mesh_data::positions(mesh_of(&app, shown[0]).unwrap());
    assert_eq!(points, [[0.0, 1.0, 0.0]]);

    let warned = &app.world().resource::<Frame>().warned;
    assert_eq!(warned.len(), 3);
    assert!(warned.iter().all(|call| call.file() == file!()));
}
