//! Cuts a mesh into clusters, in time linear in its size and with every triangle kept.

use super::{
    order::morton_order,
    records::{ClusterRecord, TriangleRecord},
};
use bevy::{math::Vec3A, prelude::*};

/// Triangles in a cluster. Only a mesh's last cluster has fewer.
pub const CLUSTER_SIZE: usize = 128;

/// A cluster is loose where the squared diagonal of its box, over the sum of its triangles' squared
/// edges, is above this. A square patch of a grid has 0.25, and a strip one cell wide 8.
const LOOSE: f32 = 16.0;

/// Sets `in_this_place` in every triangle, and returns the clusters. Most meshes list neighbours
/// together already; the others are sorted along a space-filling curve, `run_length` at a time.
///
/// Positions must be finite and indices in range.
pub(crate) fn cut(
    triangles: &mut [TriangleRecord],
    positions: &[[f32; 3]],
    run_length: usize,
) -> Vec<ClusterRecord> {
    let (clusters, loose) = bound_all(triangles, positions);
    // A few are normal, such as those that run from the end of a grid's row into the next.
    if loose <= clusters.len() / 4 {
        return clusters;
    }
    for run in triangles.chunks_mut(run_length) {
        let first = run[0].in_this_place;
        let centroids: Vec<_> = (run.iter())
            .map(|triangle| corners(triangle, positions).iter().sum())
            .collect();
        for (triangle, number) in run.iter_mut().zip(morton_order(&centroids)) {
            triangle.in_this_place = first + number;
        }
    }
    bound_all(triangles, positions).0
}

/// One record around all of `clusters`.
pub(crate) fn union(clusters: &[ClusterRecord]) -> ClusterRecord {
    let extremes = clusters.iter().flat_map(|cluster| {
        [-1.0, 1.0].map(|side| Vec3A::from(cluster.center) + side * Vec3A::from(cluster.half_size))
    });
    ClusterRecord {
        triangle_count: clusters.iter().map(|cluster| cluster.triangle_count).sum(),
        ..boxed(extremes)
    }
}

fn corners(triangle: &TriangleRecord, positions: &[[f32; 3]]) -> [Vec3A; 3] {
    triangle
        .indices
        .map(|index| positions[index as usize].into())
}

/// Also counts the loose ones.
fn bound_all(triangles: &[TriangleRecord], positions: &[[f32; 3]]) -> (Vec<ClusterRecord>, usize) {
    let mut loose = 0;
    let mut members = Vec::with_capacity(CLUSTER_SIZE);
    let clusters = (triangles
        .chunks(CLUSTER_SIZE)
        .zip((0..).step_by(CLUSTER_SIZE)))
    .map(|(places, first)| {
        members.clear();
        members.extend(
            (places.iter())
                .map(|place| corners(&triangles[place.in_this_place as usize], positions)),
        );
        let cluster = bound(&members, first);
        let diagonal = 4.0 * Vec3::from(cluster.half_size).length_squared();
        loose += usize::from(diagonal > LOOSE * members.iter().map(squared_edges).sum::<f32>());
        cluster
    })
    .collect();
    (clusters, loose)
}

fn squared_edges(&[a, b, c]: &[Vec3A; 3]) -> f32 {
    a.distance_squared(b) + b.distance_squared(c) + c.distance_squared(a)
}

fn bound(members: &[[Vec3A; 3]], first: u32) -> ClusterRecord {
    let normals = || (members.iter()).filter_map(|&[a, b, c]| (b - a).cross(c - a).try_normalize());
    let axis = normals().sum::<Vec3A>().normalize_or_zero();
    let widest = normals().map(|normal| normal.dot(axis)).reduce(f32::min);
    ClusterRecord {
        first,
        triangle_count: members.len() as u32,
        cone_axis: axis.into(),
        cone_cos: widest.unwrap_or(0.0),
        ..boxed(members.as_flattened().iter().copied())
    }
}

fn boxed(points: impl Iterator<Item = Vec3A>) -> ClusterRecord {
    let (min, max) = points.fold((Vec3A::MAX, Vec3A::MIN), |(min, max), point| {
        (min.min(point), max.max(point))
    });
    ClusterRecord {
        center: (min * 0.5 + max * 0.5).into(),
        half_size: (max * 0.5 - min * 0.5).into(),
        ..bytemuck::Zeroable::zeroed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: u32 = 128;

    /// A flat grid of unit cells that faces +z, row by row.
    fn grid() -> (Vec<[u32; 3]>, Vec<[f32; 3]>) {
        let at = |x, y| y * (SIDE + 1) + x;
        let cells = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        let triangles = cells.flat_map(|(x, y)| {
            let [a, b, c, d] = [at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)];
            [[a, b, c], [a, c, d]]
        });
        let positions = (0..=SIDE).flat_map(|y| (0..=SIDE).map(move |x| [x as f32, y as f32, 0.0]));
        (triangles.collect(), positions.collect())
    }

    fn records(triangles: &[[u32; 3]]) -> Vec<TriangleRecord> {
        (triangles.iter().zip(0..))
            .map(|(&indices, in_this_place)| TriangleRecord {
                indices,
                in_this_place,
            })
            .collect()
    }

    #[test]
    fn an_orderly_mesh_keeps_its_order() {
        let (triangles, positions) = grid();
        let mut triangles = records(&triangles);
        let clusters = cut(&mut triangles, &positions, usize::MAX);
        assert!((triangles.iter().zip(0..)).all(|(t, number)| t.in_this_place == number));
        assert_eq!(clusters[1].center, [96.0, 0.5, 0.0]);
        assert_eq!(clusters[1].half_size, [32.0, 0.5, 0.0]);
        assert_eq!(clusters[1].cone_axis, [0.0, 0.0, 1.0]);
        assert_eq!(clusters[1].cone_cos, 1.0);
        assert_eq!(union(&clusters).half_size, [64.0, 64.0, 0.0]);
        assert_eq!(union(&clusters).triangle_count, 2 * SIDE * SIDE);
    }

    #[test]
    fn a_shuffled_mesh_gets_tight_clusters_that_hold_each_triangle_once() {
        let (mut triangles, positions) = grid();
        fastrand::Rng::with_seed(1).shuffle(&mut triangles);
        let mut triangles = records(&triangles);
        let clusters = cut(&mut triangles, &positions, usize::MAX);

        let mut numbers: Vec<_> = triangles.iter().map(|t| t.in_this_place).collect();
        for (cluster, members) in clusters.iter().zip(numbers.chunks(CLUSTER_SIZE)) {
            for corner in members
                .iter()
                .flat_map(|&n| corners(&triangles[n as usize], &positions))
            {
                let from_center = (corner - Vec3A::from(cluster.center)).abs();
                assert!(from_center.cmple(cluster.half_size.into()).all());
            }
        }
        // 128 triangles fill 64 cells; shuffled, a cluster's box would be the whole grid.
        let area: f32 = clusters
            .iter()
            .map(|c| 4.0 * c.half_size[0] * c.half_size[1])
            .sum();
        assert!(area / (clusters.len() as f32) < 4.0 * 64.0);
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq(0..2 * SIDE * SIDE));
    }

    #[test]
    fn opposed_or_degenerate_triangles_have_no_cone() {
        let positions = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        for triangles in [&[[0, 1, 2], [0, 2, 1]][..], &[[0, 0, 0]]] {
            assert!(cut(&mut records(triangles), &positions, usize::MAX)[0].cone_cos <= 0.0);
        }
    }
}
