//! Cuts a polygon into triangles that cover it once and keep its winding.

use bevy::math::{DVec3, Vec3};
use earcut::Earcut;

/// How far below zero rounding may put a fan triangle's area, as a share of the polygon's.
const AREA_TOLERANCE: f64 = 1e-6;

/// Appends the triangles of the polygon whose corners are these indices into `positions`.
///
/// They are a fan from the first corner wherever that is right, as it is for any convex polygon, so
/// that triangle numbers can be worked out from the file.
pub(crate) fn triangulate(positions: &[Vec3], corners: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if corners.len() <= 3 {
        return triangles.extend(fan(corners));
    }
    let position = |corner: u32| positions[corner as usize].as_dvec3();
    let area_vector = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(position);
        (b - a).cross(c - a)
    };

    // Signed areas sum to the polygon's, so a fan with no negative one covers it exactly once.
    let normal: DVec3 = fan(corners).map(area_vector).sum();
    let least = -AREA_TOLERANCE * normal.length_squared();
    if fan(corners).all(|triangle| area_vector(triangle).dot(normal) >= least) {
        triangles.extend(fan(corners));
        return;
    }

    // Dropping the normal's largest axis flattens the polygon with no rounding.
    let axis = normal.abs().max_position();
    let outline = corners.iter().map(|&corner| {
        let point = position(corner);
        [point[(axis + 1) % 3], point[(axis + 2) % 3]]
    });
    let mut ears: Vec<usize> = Vec::new();
    Earcut::new().earcut(outline, &[], &mut ears);
    triangles.extend(ears.as_chunks::<3>().0.iter().map(|ear| {
        let [a, b, c] = ear.map(|corner| corners[corner]);
        let keeps_winding = area_vector([a, b, c])[axis] * normal[axis] >= 0.0;
        if keeps_winding { [a, b, c] } else { [a, c, b] }
    }));
}

/// The triangles that all share the first of these corners.
pub(crate) fn fan(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    (corners.array_windows().skip(1)).map(|&[b, c]| [corners[0], b, c])
}

/// The triangle of each three corners in a row. Every other one is turned, so that all face one way.
pub(crate) fn strip(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    (corners.array_windows().enumerate()).map(|(number, &[a, b, c])| {
        if number % 2 == 0 {
            [a, b, c]
        } else {
            [a, c, b]
        }
    })
}

#[cfg(test)]
mod tests {
    use bevy::math::Quat;

    use super::*;

    fn triangles_of(outline: &[Vec3]) -> Vec<[u32; 3]> {
        let corners: Vec<u32> = (0..outline.len() as u32).collect();
        let mut triangles = Vec::new();
        triangulate(outline, &corners, &mut triangles);
        triangles
    }

    fn flat<const N: usize>(points: [(u8, u8); N]) -> [Vec3; N] {
        points.map(|(x, y)| Vec3::new(x.into(), y.into(), 0.0))
    }

    #[test]
    fn a_convex_polygon_is_a_fan_even_with_a_straight_corner() {
        let outline = flat([(0, 0), (1, 0), (2, 0), (2, 2), (0, 2)]);
        assert_eq!(triangles_of(&outline), [[0, 1, 2], [0, 2, 3], [0, 3, 4]]);
    }

    #[test]
    fn a_concave_polygon_is_covered_once_in_any_plane_and_at_any_scale() {
        // A 3 x 2 rectangle less a 1 x 1 notch.
        let u_shape = flat([
            (0, 0),
            (3, 0),
            (3, 2),
            (2, 2),
            (2, 1),
            (1, 1),
            (1, 2),
            (0, 2),
        ]);
        let turns = [0.0, 1.0, 2.0, 3.0, 4.0]
            .map(|angle| Quat::from_scaled_axis(Vec3::new(angle, angle / 3.0, 0.0)));
        for (turn, scale) in turns.into_iter().zip([1.0, 1e-6, 1e6, 1.0, 1.0]) {
            let outline = u_shape.map(|point| turn * point * scale);
            let mut total = 0.0;
            for triangle in triangles_of(&outline) {
                let [a, b, c] = triangle.map(|corner| outline[corner as usize] / scale);
                let area = (b - a).cross(c - a).dot(turn * Vec3::Z) / 2.0;
                assert!(area > -1e-5, "{triangle:?} faces backwards");
                total += area;
            }
            assert!((total - 5.0).abs() < 1e-4, "area {total}");
        }
    }

    #[test]
    fn a_polygon_with_no_area_keeps_its_triangle_count() {
        assert_eq!(triangles_of(&[Vec3::ONE; 4]), [[0, 1, 2], [0, 2, 3]]);
    }
}
