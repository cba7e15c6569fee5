//! Makes normals that are smooth across gentle edges and sharp across creases, in linear time.

use bevy::{
    math::{DVec3, Vec3},
    platform::collections::HashMap,
};

/// Faces that meet at a greater angle keep their edge: a 45° chamfer does, a ten-sided tube does not.
const CREASE_DEGREES: f64 = 40.0;

/// Normals for a mesh that had none. Its vertices keep their numbers.
pub(crate) struct MadeNormals {
    /// One for each vertex, then one for each copy.
    pub normals: Vec<Vec3>,
    /// The vertices to repeat at the end, because a crease gives them more than one normal.
    pub copies: Vec<u32>,
}

impl MadeNormals {
    /// Points `triangles` at the copies that they need.
    pub(crate) fn new(positions: &[Vec3], triangles: &mut [[u32; 3]]) -> Self {
        let corner_normals = corner_normals(positions, triangles);
        let mut normals = vec![None; positions.len()];
        let mut copies = Vec::new();
        let mut copy_with = HashMap::new();
        for (vertex, normal) in triangles.as_flattened_mut().iter_mut().zip(corner_normals) {
            let source = *vertex;
            if *normals[source as usize].get_or_insert(normal) != normal {
                *vertex = *copy_with.entry((source, bits(normal))).or_insert_with(|| {
                    copies.push(source);
                    normals.push(Some(normal));
                    normals.len() as u32 - 1
                });
            }
        }
        let or_unused = |normal: Option<Vec3>| normal.unwrap_or(Vec3::Y);
        let normals = normals.into_iter().map(or_unused).collect();
        Self { normals, copies }
    }
}

/// A unit normal for each corner of each triangle, in order.
///
/// Corners at one place that can be reached from each other without crossing a crease share the
/// mean of their faces' normals, weighted by corner angle so that it does not depend on how faces
/// were cut into triangles. There is no threshold on size, so the scale does not matter.
fn corner_normals(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Vec3> {
    let points = |triangle: &[u32; 3]| triangle.map(|vertex| positions[vertex as usize].as_dvec3());
    let face_normals: Vec<DVec3> = triangles
        .iter()
        .map(points)
        .map(|[a, b, c]| (b - a).cross(c - a).normalize_or_zero())
        .collect();
    let mut groups = smooth_groups(positions, triangles, &face_normals);

    let mut sums = vec![DVec3::ZERO; triangles.len() * 3];
    for (face, (triangle, &normal)) in triangles.iter().zip(&face_normals).enumerate() {
        if normal == DVec3::ZERO {
            continue;
        }
        let [a, b, c] = points(triangle);
        for (corner, (u, v)) in [(b - a, c - a), (c - b, a - b), (a - c, b - c)]
            .into_iter()
            .enumerate()
        {
            let angle = u.cross(v).length().atan2(u.dot(v));
            sums[groups.root(face * 3 + corner)] += angle * normal;
        }
    }
    // A triangle with no area covers no pixel, so any direction will do for it.
    (0..sums.len())
        .map(|corner| sums[groups.root(corner)].normalize_or(DVec3::Y).as_vec3())
        .collect()
}

/// Joins the corners at both ends of every edge that is not a crease.
fn smooth_groups(positions: &[Vec3], triangles: &[[u32; 3]], face_normals: &[DVec3]) -> Groups {
    let places = weld(positions);
    let least_cosine = CREASE_DEGREES.to_radians().cos();
    let next = |corner: usize| corner - corner % 3 + (corner + 1) % 3;
    let corners = triangles.as_flattened();

    let mut groups = Groups((0..corners.len()).collect());
    // Edges still waiting for the neighbour that runs along them the other way.
    let mut open_edges = HashMap::<(u32, u32), usize>::new();
    for corner in 0..corners.len() {
        let normal = face_normals[corner / 3];
        if normal == DVec3::ZERO {
            continue;
        }
        let [from, to] = [corner, next(corner)].map(|end| places[corners[end] as usize]);
        match open_edges.remove(&(to, from)) {
            Some(twin) if normal.dot(face_normals[twin / 3]) >= least_cosine => {
                groups.join(corner, next(twin));
                groups.join(next(corner), twin);
            }
            Some(_) => {}
            None => {
                open_edges.insert((from, to), corner);
            }
        }
    }
    groups
}

/// For each vertex, the first at the same place. Texture seams repeat a vertex but are no crease.
fn weld(positions: &[Vec3]) -> Vec<u32> {
    let mut first_at = HashMap::with_capacity(positions.len());
    (0..)
        .zip(positions)
        .map(|(vertex, &position)| *first_at.entry(bits(position)).or_insert(vertex))
        .collect()
}

/// A hash key under which equal vectors are equal: adding zero turns -0 into +0.
pub(crate) fn bits(vector: Vec3) -> [u32; 3] {
    (vector + 0.0).to_array().map(f32::to_bits)
}

/// Disjoint sets of corners, each corner holding its parent.
struct Groups(Vec<usize>);

impl Groups {
    fn root(&mut self, mut corner: usize) -> usize {
        while self.0[corner] != corner {
            self.0[corner] = self.0[self.0[corner]];
            corner = self.0[corner];
        }
        corner
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    /// The side of a prism about the z axis, as loose triangles, one point to a corner.
    fn tube(sides: u16, radius: f32) -> Vec<Vec3> {
        let point = |side: u16, z: f32| {
            let (sin, cos) = (TAU * f32::from(side % sides) / f32::from(sides)).sin_cos();
            radius * Vec3::new(cos, sin, z)
        };
        let quad = |side| {
            [
                (side, 0.0),
                (side + 1, 0.0),
                (side + 1, 1.0),
                (side, 0.0),
                (side + 1, 1.0),
                (side, 1.0),
            ]
        };
        (0..sides)
            .flat_map(quad)
            .map(|(side, z)| point(side, z))
            .collect()
    }

    fn normals_of(points: &[Vec3]) -> Vec<Vec3> {
        let triangles: Vec<_> = (0..points.len() as u32)
            .step_by(3)
            .map(|a| [a, a + 1, a + 2])
            .collect();
        corner_normals(points, &triangles)
    }

    #[test]
    fn a_twelve_sided_tube_has_a_cylinders_normals_at_any_scale() {
        for radius in [1e-20, 1e-3, 1.0, 1e20] {
            let points = tube(12, radius);
            for (point, normal) in points.iter().zip(normals_of(&points)) {
                let outwards = point.with_z(0.0) / radius;
                assert!(normal.abs_diff_eq(outwards, 1e-5), "{normal} at {point}");
            }
        }
    }

    #[test]
    fn an_eight_sided_tube_keeps_its_edges() {
        for (corner, normal) in normals_of(&tube(8, 1.0)).into_iter().enumerate() {
            let (sin, cos) = (TAU * ((corner / 6) as f32 + 0.5) / 8.0).sin_cos();
            assert!(normal.abs_diff_eq(Vec3::new(cos, sin, 0.0), 1e-5));
        }
    }

    #[test]
    fn a_triangle_with_no_area_does_not_spoil_its_neighbour() {
        let points = [
            Vec3::ZERO,
            Vec3::X,
            Vec3::Y,
            Vec3::X,
            Vec3::ZERO,
            Vec3::ZERO,
        ];
        let normals = normals_of(&points);
        assert_eq!(normals[..3], [Vec3::Z; 3]);
        assert!(normals[3..].iter().all(|normal| normal.is_normalized()));
    }
}
