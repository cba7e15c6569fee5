//! Points, lines, and triangles drawn as their edges or corners.

use crate::support::{compare::assert_same_picture, *};
use bevy::{mesh::PrimitiveTopology, prelude::*};
use bevy_glassbox::prelude::*;

/// Asserts that exactly the pixels whose centres are within `radius` of a segment are drawn.
#[track_caller]
fn assert_within(rig: &mut Rig, segments: &[(Vec2, Vec2)], radius: f32) {
    let pixels = rig.ask::<Pixels>();
    for at in all_pixels(rig.size) {
        let center = at.as_vec2() + 0.5;
        let away = |&(start, end): &(Vec2, Vec2)| {
            let t = ((center - start).dot(end - start) / start.distance_squared(end).max(1e-9))
                .clamp(0.0, 1.0);
            center.distance(start.lerp(end, t))
        };
        let nearest = segments.iter().map(away).fold(f32::MAX, f32::min);
        if (nearest - radius).abs() > 0.01 {
            assert_eq!(
                entity_at(&pixels, at.x, at.y).is_some(),
                nearest < radius,
                "{at} is {nearest} away"
            );
        }
    }
}

#[test]
fn wide_points_and_lines_cover_the_samples_within_their_radius() {
    let mut rig = Rig::new(600, 300);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let mut rng = fastrand::Rng::with_seed(5);
    for (radius, length) in [(1.3, 10.0), (3.0, 900.0), (40.0, 200.0)] {
        // Some start beyond the edge of the screen.
        let starts = Vec::from_iter(
            (0..12).map(|_| vec2(rng.f32() * 700.0 - 50.0, rng.f32() * 400.0 - 50.0)),
        );
        let lines = Vec::from_iter(
            starts
                .iter()
                .map(|&start| (start, start + random_vec3(&mut rng).xy() * length)),
        );
        let ends = lines
            .iter()
            .flat_map(|&(a, b)| [a, b])
            .map(|at| at_pixel(at.x, at.y));
        let entity = rig.spawn(
            mesh_of(PrimitiveTopology::LineList, ends),
            Color::WHITE,
            (
                LineWidth(2.0 * radius),
                bevy::camera::visibility::NoFrustumCulling,
            ),
        );
        assert_within(&mut rig, &lines, radius);
        rig.assert_drew(&[entity]);
        rig.world_mut().despawn(entity);

        let dots = mesh_of(
            PrimitiveTopology::PointList,
            starts.iter().map(|at| at_pixel(at.x, at.y)),
        );
        let entity = rig.spawn(dots, Color::WHITE, PointRadius(radius));
        assert_within(
            &mut rig,
            &Vec::from_iter(starts.iter().map(|&at| (at, at))),
            radius,
        );
        rig.world_mut().despawn(entity);
    }
}

#[test]
fn line_and_point_modes_draw_a_triangles_edges_and_corners() {
    let mut rig = Rig::new(120, 90);
    rig.use_pixel_coordinates().set(Shading::Unlit);
    let [a, b, c] = [vec2(10.2, 8.0), vec2(30.0, 80.7), vec2(110.0, 40.1)];
    rig.spawn(
        triangles([a, b, c].map(|at| at_pixel(at.x, at.y))),
        Color::WHITE,
        (LineWidth(3.0), PointRadius(6.0)),
    );
    for rasterizer in RASTERIZERS {
        let mode = |mode| Raster {
            rasterizer,
            mode,
            ..default()
        };
        assert_within(
            rig.set(mode(RasterMode::Line)),
            &[(a, b), (b, c), (c, a)],
            1.5,
        );
        assert_within(
            rig.set(mode(RasterMode::Point)),
            &[(a, a), (b, b), (c, c)],
            6.0,
        );
    }
}

#[test]
fn a_line_through_the_near_plane_has_its_true_depth_and_colour() {
    let mut rig = Rig::new(64, 64);
    rig.set((right_angle_lens(), Shading::Unlit));
    let line = mesh_of(
        PrimitiveTopology::LineStrip,
        [vec3(1.0, 0.0, 2.0), vec3(1.0, 0.0, -8.0)],
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![[0.0, 0.0, 0.0, 1.0], [1.0; 4]]);
    rig.spawn(line, Color::WHITE, LineWidth(3.0));
    // x' = 1 / distance, and this pixel's centre is at x' = 16.5 / 32.
    let distance = 32.0 / 16.5;
    let hit = rig.ask::<Pixels>().at(uvec2(48, 32)).unwrap()[0]
        .hit
        .unwrap();
    assert!((hit.distance - distance).abs() < 0.01, "{hit:?}");
    compare::assert_color(
        &rig.picture(),
        48,
        32,
        LinearRgba::gray((2.0 + distance) / 10.0),
    );
}

#[test]
fn thin_points_and_lines_are_bevys() {
    let mut rig = Rig::new(400, 300);
    rig.look(Vec3::Z * 3.0, Vec3::ZERO);
    let mut rng = fastrand::Rng::with_seed(6);
    let unlit = StandardMaterial {
        unlit: true,
        ..default()
    };
    let entities = [
        (PrimitiveTopology::LineList, 24),
        (PrimitiveTopology::PointList, 400),
    ]
    .map(|(topology, count)| {
        rig.spawn(
            mesh_of(topology, (0..count).map(|_| random_vec3(&mut rng))),
            unlit.clone(),
            (),
        )
    });
    let theirs = rig.bevy_picture();
    assert_same_picture(&rig.picture(), &theirs, None, "thin strokes");
    rig.assert_drew(&entities);
}
