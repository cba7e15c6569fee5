//! Adds a vertex to a mesh wherever an outline crosses itself.

use bevy::{
    mesh::{Indices, VertexAttributeValues},
    prelude::*,
};

/// A new vertex, as a mix of old ones: pairs of an index and a weight. The weights sum to 1.
pub(crate) struct Crossing(pub Vec<(u32, f32)>);

impl Crossing {
    fn heaviest(&self) -> u32 {
        let heaviest = self.0.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        heaviest.map_or(0, |&(index, _)| index)
    }
}

/// Appends the crossings to every attribute, and leaves the mesh's indices to be set again.
///
/// Positions, normals, colours and UVs are interpolated. What cannot be, such as a joint index,
/// is copied from the vertex of greatest weight.
pub(crate) fn append(mesh: &mut Mesh, crossings: &[Crossing]) {
    if crossings.is_empty() {
        return;
    }
    let old_count = mesh.count_vertices();
    let copies = crossings.iter().map(Crossing::heaviest);
    let sources: Vec<u32> = (0..old_count as u32).chain(copies).collect();

    if let Some(targets) = mesh.morph_targets() {
        let targets = targets
            .chunks_exact(old_count)
            .flat_map(|target| sources.iter().map(|&source| target[source as usize]));
        mesh.set_morph_targets(targets.collect());
    }
    // The one way to grow attributes of every format.
    mesh.insert_indices(Indices::U32(sources));
    mesh.duplicate_vertices();

    for attribute in [
        Mesh::ATTRIBUTE_POSITION,
        Mesh::ATTRIBUTE_NORMAL,
        Mesh::ATTRIBUTE_COLOR,
        Mesh::ATTRIBUTE_UV_0,
        Mesh::ATTRIBUTE_UV_1,
    ] {
        match mesh.attribute_mut(attribute) {
            Some(VertexAttributeValues::Float32x2(values)) => interpolate(values, crossings),
            Some(VertexAttributeValues::Float32x3(values)) => {
                interpolate(values, crossings);
                if attribute.id == Mesh::ATTRIBUTE_NORMAL.id {
                    for normal in &mut values[old_count..] {
                        *normal = Vec3::from(*normal).normalize_or(Vec3::Z).into();
                    }
                }
            }
            Some(VertexAttributeValues::Float32x4(values)) => interpolate(values, crossings),
            _ => {}
        }
    }
}

/// Overwrites the last values, one for each crossing.
fn interpolate<const N: usize>(values: &mut [[f32; N]], crossings: &[Crossing]) {
    let (old, new) = values.split_at_mut(values.len() - crossings.len());
    for (value, Crossing(mix)) in new.iter_mut().zip(crossings) {
        *value = std::array::from_fn(|lane| {
            let terms = mix.iter();
            terms
                .map(|&(index, weight)| old[index as usize][lane] * weight)
                .sum()
        });
    }
}
