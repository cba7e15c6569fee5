use std::f64::consts::PI;

use bevy::mesh::VertexAttributeValues;

use super::*;
use crate::{
    Primitive, mesh_data,
    testing::{area, area_vectors, corners, regular},
};

fn polygon(points: impl IntoIterator<Item = Vec3>) -> Result<Mesh, PrimitiveError> {
    Primitive::new(Topology::Polygon, points).mesh()
}

fn in_xy<const N: usize>(points: [(i8, i8); N]) -> [Vec3; N] {
    points.map(|(x, y)| Vec3::new(x.into(), y.into(), 0.0))
}

/// How many triangles cover a point of the xy plane.
fn cover(mesh: &Mesh, point: DVec2) -> usize {
    let covers = |triangle: &[DVec3; 3]| {
        let [a, b, c] = triangle.map(|corner| corner.truncate() - point);
        let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
        sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
    };
    corners(mesh).into_iter().filter(covers).count()
}

#[test]
fn a_concave_outline_is_filled_in_any_plane_at_any_scale() {
    let ell = in_xy([(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)]);
    let rotation = Quat::from_euler(EulerRot::XYZ, 0.7, 2.1, -0.4);
    for scale in [1e-30, 1e-6, 1.0, 1e6, 1e30] {
        for (order, front) in [(1, Vec3::Z), (5, Vec3::NEG_Z)] {
            let points = (0..6).map(|n| rotation * (ell[n * order % 6] + 3.0) * scale);
            let mesh = polygon(points).unwrap();
            let front = rotation * front;
            assert!((area(&mesh) / f64::from(scale).powi(2) - 3.0).abs() < 1e-4);
            assert_eq!(mesh.count_vertices(), 6);
            for &normal in mesh_data::normals(&mesh) {
                assert!(front.abs_diff_eq(normal.into(), 1e-4), "{scale}");
            }
        }
    }
}

#[test]
fn a_pentagram_has_five_tips_and_a_hole() {
    let points = regular(5, 2);
    let mesh = polygon(points.clone()).unwrap();
    let inner_radius = (0.4 * PI).cos() / (0.2 * PI).cos();
    let star = 5.0 * inner_radius * (0.2 * PI).sin();
    let pentagon = 2.5 * inner_radius.powi(2) * (0.4 * PI).sin();

    assert!((area(&mesh) - (star - pentagon)).abs() < 1e-5);
    assert_eq!(cover(&mesh, DVec2::ZERO), 0);
    assert!(area_vectors(&mesh).iter().all(|area| area.z > 0.0));
    let (given, added) = mesh_data::positions(&mesh).split_at(5);
    assert!(given.iter().map(|&it| Vec3::from(it)).eq(points));
    assert_eq!(added.len(), 5);
    for &crossing in added {
        assert!((Vec3::from(crossing).as_dvec3().length() - inner_radius).abs() < 1e-5);
    }
}

#[test]
fn a_bow_tie_faces_one_way_and_mixes_colours_at_its_knot() {
    let mesh = Primitive {
        topology: Topology::Polygon,
        points: in_xy([(0, 0), (2, 0), (0, 2), (2, 2)]).to_vec(),
        colors: vec![Color::WHITE, Color::BLACK, Color::BLACK, Color::BLACK],
    };
    let mesh = mesh.mesh().unwrap();
    assert_eq!(area_vectors(&mesh), [DVec3::Z; 2]);
    let Some(VertexAttributeValues::Float32x4(colors)) = mesh.attribute(Mesh::ATTRIBUTE_COLOR)
    else {
        panic!("the colours are lost");
    };
    assert!(Vec4::from(colors[4]).abs_diff_eq(Vec4::new(0.25, 0.25, 0.25, 1.0), 1e-5));
}

/// On a small grid, edges overlap and pass through corners all the time.
#[test]
fn tangles_agree_with_counting_ray_crossings() {
    let mut state = 1_u32;
    let mut next = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 29) as f32
    };
    for _ in 0..500 {
        let points: Vec<Vec3> = (0..12).map(|_| Vec3::new(next(), next(), 0.0)).collect();
        let mesh = polygon(points.clone()).unwrap();
        for _ in 0..20 {
            let sample = Vec2::new(next() + 0.317_23, next() + 0.641_87);
            let crosses = |&n: &usize| {
                let [a, b] = [n, (n + 1) % 12].map(|n| points[n].truncate() - sample);
                (a.y > 0.0) != (b.y > 0.0) && a.perp_dot(b) / (b.y - a.y) > 0.0
            };
            let inside = (0..12).filter(crosses).count() % 2;
            assert_eq!(cover(&mesh, sample.as_dvec2()), inside, "{points:?}");
        }
    }
}

#[test]
fn an_outline_with_no_inside_draws_nothing() {
    for points in [in_xy([(1, 1); 3]), in_xy([(0, 0), (1, 1), (3, 3)])] {
        assert!(mesh_data::draws_nothing(&polygon(points).unwrap()));
    }
}

#[test]
fn limits_are_kept() {
    let limit = Topology::MAX_POLYGON_POINTS;
    assert!((area(&polygon(regular(limit, 1)).unwrap()) - PI).abs() < 1e-4);
    let error = polygon(regular(limit + 1, 1));
    assert_eq!(error, Err(PrimitiveError::TooManyPoints { limit }));

    let limit = Topology::MAX_POLYGON_CROSSINGS;
    let error = polygon(regular(1001, 400));
    assert_eq!(error, Err(PrimitiveError::TooManyCrossings { limit }));
}
