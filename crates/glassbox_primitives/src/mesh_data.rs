//! Reads the vertices and triangles of a mesh, and derives normals from them.

use bevy::{math::DVec3, mesh::PrimitiveTopology, prelude::*};

/// The index that ends one strip and begins the next.
pub(crate) const RESTART: u32 = u32::MAX;

/// Empty if there are none, or they are not three floats each.
pub(crate) fn positions(mesh: &Mesh) -> &[[f32; 3]] {
    let values = mesh.attribute(Mesh::ATTRIBUTE_POSITION);
    values.and_then(|it| it.as_float3()).unwrap_or_default()
}

/// Empty if there are none, or they are not three floats each.
pub(crate) fn normals(mesh: &Mesh) -> &[[f32; 3]] {
    let values = mesh.attribute(Mesh::ATTRIBUTE_NORMAL);
    values.and_then(|it| it.as_float3()).unwrap_or_default()
}

/// Of a mesh made by this crate, which always has indices.
pub(crate) fn draws_nothing(mesh: &Mesh) -> bool {
    mesh.indices().is_none_or(|indices| indices.is_empty())
}

/// The corners of each triangle of a list or strip made by this crate, in winding order.
pub(crate) fn triangles(mesh: &Mesh) -> Vec<[u32; 3]> {
    let Some(bevy::mesh::Indices::U32(indices)) = mesh.indices() else {
        return Vec::new();
    };
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => indices.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => indices
            .split(|&index| index == RESTART)
            .flat_map(|strip| strip.array_windows().enumerate())
            .map(|(n, &[a, b, c])| if n % 2 == 0 { [a, b, c] } else { [b, a, c] })
            .collect(),
        _ => Vec::new(),
    }
}

/// Gives each vertex the area-weighted mean normal of its triangles.
///
/// Bevy's own functions take no strips and lose small triangles. In `f64`, the products of
/// any `f32` lengths neither vanish nor overflow.
pub(crate) fn insert_normals(mesh: &mut Mesh) {
    let positions = positions(mesh);
    let mut sums = vec![DVec3::ZERO; positions.len()];
    for triangle in triangles(mesh) {
        let [a, b, c] = triangle.map(|index| Vec3::from(positions[index as usize]).as_dvec3());
        let normal = (b - a).cross(c - a);
        for index in triangle {
            sums[index as usize] += normal;
        }
    }
    let overall = sums.iter().sum::<DVec3>().normalize_or(DVec3::Z);
    let normals = sums.iter().map(|sum| sum.normalize_or(overall).as_vec3());
    mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, normals.collect::<Vec<_>>());
}
