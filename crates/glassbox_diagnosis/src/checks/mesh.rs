//! What a mesh's own data says, wherever it is placed.

use super::Case;
use crate::{Cause, Finding, words::count};
use bevy::{
    math::DVec3,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use glassbox_render::LeftToBevy;

/// Little is known of a mesh whose data has moved to the GPU.
#[derive(Default)]
pub(super) struct MeshFacts {
    pub triangles: usize,
    pub fault: Option<Finding>,
    pub has_normals: Option<bool>,
    /// Of a closed surface: whether its triangles face inwards.
    pub faces_inwards: Option<bool>,
}

impl MeshFacts {
    pub fn of(mesh: &Mesh) -> Self {
        if mesh.try_attributes().is_err() {
            return default();
        }
        let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL);
        let has_length =
            |normals: &[[f32; 3]]| normals.iter().any(|&it| Vec3::from(it).length() > 0.0);
        let has_normals = Some(normals.is_some_and(|it| it.as_float3().is_none_or(has_length)));
        let fault = fault_of(mesh);
        Self {
            triangles: corner_count(mesh) / 3,
            faces_inwards: fault.is_none().then(|| faces_inwards(mesh)).flatten(),
            fault,
            has_normals,
        }
    }
}

fn corner_count(mesh: &Mesh) -> usize {
    let vertices = || {
        mesh.attribute(Mesh::ATTRIBUTE_POSITION)
            .map_or(0, |it| it.len())
    };
    mesh.indices().map_or_else(vertices, Indices::len)
}

fn fault_of(mesh: &Mesh) -> Option<Finding> {
    let bad =
        |detail: String, fix: &'static str| Some(Finding::problem(Cause::BadMesh, detail, fix));
    let Some(positions) = mesh.attribute(Mesh::ATTRIBUTE_POSITION) else {
        return bad(
            "its mesh has no positions.".into(),
            "Insert `Mesh::ATTRIBUTE_POSITION`.",
        );
    };
    let vertices = positions.len();
    if let Some((attribute, values)) = mesh.attributes().find(|it| it.1.len() != vertices) {
        return bad(
            format!(
                "its mesh has {}, but {} of {}. Bevy cuts them all to the shortest.",
                count(vertices as u32, "position"),
                count(values.len() as u32, "value"),
                attribute.name
            ),
            "Give every attribute one value for each vertex.",
        );
    }
    let topology = mesh.primitive_topology();
    let restart = match mesh.indices() {
        Some(Indices::U16(_)) => u16::MAX as usize,
        _ => u32::MAX as usize,
    };
    let indices = mesh.indices().into_iter().flat_map(Indices::iter);
    let greatest = indices
        .filter(|&index| index != restart || !topology.is_strip())
        .max();
    if let Some(index) = greatest.filter(|&index| index >= vertices) {
        return bad(
            format!(
                "its mesh has the index {index}, but only {}.",
                count(vertices as u32, "position")
            ),
            "Keep every index below the number of vertices. They count from 0.",
        );
    }
    let corners = corner_count(mesh);
    let (least, step) = match topology {
        PrimitiveTopology::PointList => (1, 1),
        PrimitiveTopology::LineList => (2, 2),
        PrimitiveTopology::LineStrip => (2, 1),
        PrimitiveTopology::TriangleList => (3, 3),
        PrimitiveTopology::TriangleStrip => (3, 1),
    };
    let listed = if mesh.indices().is_some() {
        "indices"
    } else {
        "vertices"
    };
    if corners == 0 {
        return bad(
            format!("its mesh has no {listed}, and so nothing to draw."),
            "Fill the mesh before it is drawn.",
        );
    }
    if corners < least || !corners.is_multiple_of(step) {
        return bad(
            format!(
                "its mesh has {corners} {listed}, which do not fit a `{topology:?}`: that takes \
                 {least} for each."
            ),
            "Give it the indices of whole triangles or lines, or the `PrimitiveTopology` that \
             they were made for.",
        );
    }
    let vertex = positions
        .as_float3()?
        .iter()
        .position(|&it| !Vec3::from(it).is_finite())?;
    bad(
        format!("the position of its vertex {vertex} is not finite."),
        "Look for a division by zero, or a zero vector that was normalized, where the mesh is \
         made.",
    )
}

/// A surface is closed if its area vectors cancel, and then their moment is the volume within.
fn faces_inwards(mesh: &Mesh) -> Option<bool> {
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
    if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
        return None;
    }
    let origin = Vec3::from(*positions.first()?).as_dvec3();
    let corner = |place: usize| {
        let index = match mesh.indices() {
            Some(Indices::U16(indices)) => indices[place].into(),
            Some(Indices::U32(indices)) => indices[place] as usize,
            None => place,
        };
        Vec3::from(positions[index]).as_dvec3() - origin
    };
    let (mut leak, mut area, mut volume) = (DVec3::ZERO, 0.0, 0.0);
    for first in (0..corner_count(mesh)).step_by(3) {
        let [a, b, c] = [first, first + 1, first + 2].map(corner);
        let face = (b - a).cross(c - a) / 2.0;
        leak += face;
        area += face.length();
        volume += a.dot(face) / 3.0;
    }
    // Two faces back to back cancel too, but hold nothing.
    let is_closed = leak.length() < 1e-4 * area && volume.abs() > 1e-4 * area.powf(1.5);
    is_closed.then_some(volume < 0.0)
}

pub(super) fn check(case: &mut Case, left_to_bevy: Option<LeftToBevy>) {
    let facts = case.mesh;
    // The pipeline saw the data of a mesh that the main world has given up.
    let seen_on_upload = match left_to_bevy {
        Some(LeftToBevy::BadMesh(fault)) if facts.is_none_or(|it| it.has_normals.is_none()) => {
            Some(Finding::problem(
                Cause::BadMesh,
                format!("its mesh has {fault}."),
                "Mend the mesh where it is made.",
            ))
        }
        _ => None,
    };
    case.report(
        facts
            .and_then(|facts| facts.fault.clone())
            .or(seen_on_upload),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_closed_surface_has_an_inside() {
        let inwards = |mesh: Mesh| MeshFacts::of(&mesh).faces_inwards;
        let far_sphere = Mesh::from(Sphere::new(1.0)).translated_by(Vec3::splat(100.0));
        assert_eq!(inwards(far_sphere.clone()), Some(false));
        assert_eq!(
            inwards(far_sphere.with_inverted_winding().unwrap()),
            Some(true)
        );
        assert_eq!(inwards(Rectangle::default().into()), None);
    }

    #[test]
    fn a_strip_may_restart_and_a_list_may_not() {
        let fault = |topology| {
            let mesh = Mesh::new(topology, default())
                .with_inserted_attribute(
                    Mesh::ATTRIBUTE_POSITION,
                    vec![Vec3::ZERO, Vec3::X, Vec3::Y],
                )
                .with_inserted_indices(Indices::U16(vec![0, 1, 2, u16::MAX, 2, 1]));
            fault_of(&mesh).map(|finding| finding.detail)
        };
        assert_eq!(fault(PrimitiveTopology::TriangleStrip), None);
        assert_eq!(
            fault(PrimitiveTopology::TriangleList).unwrap(),
            "its mesh has the index 65535, but only 3 positions."
        );
    }
}
