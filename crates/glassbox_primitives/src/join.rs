//! Writes the index list that joins a mesh's vertices in a given topology.

use bevy::{mesh::Indices, prelude::*};

use crate::{
    PrimitiveError, Topology, crossings,
    mesh_data::{self, RESTART},
    polygon,
};

impl Topology {
    /// The same vertices and index list, joined this way instead.
    ///
    /// The parts of a strip with restart indices are joined one by one. A filled result gets
    /// normals if the mesh had none. To try several topologies, rejoin the original each time:
    /// loops, fans and polygons rewrite the list, and leftover indices are dropped from it.
    pub fn rejoin(self, mesh: &Mesh) -> Result<Mesh, PrimitiveError> {
        let attributes = mesh.try_attributes();
        let attributes = attributes.map_err(|_| PrimitiveError::OnlyOnGpu)?;
        let vertex_count = mesh_data::positions(mesh).len();
        if vertex_count == 0 {
            return Err(PrimitiveError::BadMesh("has no 3D positions"));
        }
        let runs = runs_of(mesh, vertex_count)?;

        let mut rejoined = Mesh::new(self.on_gpu(), mesh.asset_usage);
        for (attribute, values) in attributes {
            if values.len() != vertex_count {
                return Err(PrimitiveError::BadMesh("has attributes of unequal length"));
            }
            rejoined.insert_attribute(*attribute, values.clone());
        }
        if let Some(targets) = mesh.morph_targets() {
            rejoined.set_morph_targets(targets.clone());
        }
        if let Some(names) = mesh.morph_target_names() {
            rejoined.set_morph_target_names(names.to_vec());
        }
        rejoined.set_skinned_mesh_bounds(mesh.skinned_mesh_bounds().cloned());

        self.join(&mut rejoined, &runs)?;
        if mesh_data::draws_nothing(&rejoined) {
            return Err(PrimitiveError::NothingToDraw);
        }
        Ok(rejoined)
    }

    /// Joins each run of vertices, in a mesh whose GPU topology is already right.
    pub(crate) fn join(self, mesh: &mut Mesh, runs: &[Vec<u32>]) -> Result<(), PrimitiveError> {
        let mut indices = Vec::new();
        let mut crossings = Vec::new();
        for run in runs {
            match self {
                Self::Points => indices.extend(run),
                Self::Lines => indices.extend(run.as_chunks::<2>().0.as_flattened()),
                Self::Triangles => indices.extend(run.as_chunks::<3>().0.as_flattened()),
                Self::LineStrip | Self::LineLoop if run.len() < 2 => {}
                Self::TriangleStrip | Self::TriangleFan if run.len() < 3 => {}
                Self::LineStrip | Self::LineLoop | Self::TriangleStrip => {
                    if !indices.is_empty() {
                        indices.push(RESTART);
                    }
                    indices.extend(run);
                    if self == Self::LineLoop {
                        indices.push(run[0]);
                    }
                }
                Self::TriangleFan => {
                    indices.extend(run[1..].array_windows().flat_map(|&[b, c]| [run[0], b, c]));
                }
                Self::Polygon => {
                    let positions = mesh_data::positions(mesh);
                    indices.extend(polygon::fill(positions, run, &mut crossings)?);
                }
            }
        }
        crossings::append(mesh, &crossings);
        mesh.insert_indices(Indices::U32(indices));
        if self.is_filled() && !mesh.contains_attribute(Mesh::ATTRIBUTE_NORMAL) {
            mesh_data::insert_normals(mesh);
        }
        Ok(())
    }
}

/// The index list, split wherever a strip restarts.
fn runs_of(mesh: &Mesh, vertex_count: usize) -> Result<Vec<Vec<u32>>, PrimitiveError> {
    let (indices, restart) = match mesh.indices() {
        None => return Ok(vec![(0..vertex_count as u32).collect()]),
        Some(indices @ Indices::U16(_)) => (indices, usize::from(u16::MAX)),
        Some(indices @ Indices::U32(_)) => (indices, RESTART as usize),
    };
    let mut runs = Vec::new();
    let mut run = Vec::new();
    for index in indices.iter() {
        if index == restart && mesh.primitive_topology().is_strip() {
            runs.push(std::mem::take(&mut run));
        } else if index < vertex_count {
            run.push(index as u32);
        } else {
            return Err(PrimitiveError::BadMesh("has an index past its last vertex"));
        }
    }
    runs.push(run);
    Ok(runs)
}

#[cfg(test)]
mod tests {
    use bevy::mesh::{PrimitiveTopology, VertexAttributeValues};

    use super::*;
    use crate::testing::{indices, regular};

    fn hexagon(topology: PrimitiveTopology, indices: &[u16]) -> Mesh {
        Mesh::new(topology, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, regular(6, 1))
            .with_inserted_indices(Indices::U16(indices.to_vec()))
    }

    #[test]
    fn rejoining_follows_the_index_list() {
        let mesh = hexagon(PrimitiveTopology::PointList, &[5, 4, 3, 2, 1]);
        let joined = |topology: Topology| indices(&topology.rejoin(&mesh).unwrap());
        assert_eq!(joined(Topology::Points), [5, 4, 3, 2, 1]);
        assert_eq!(joined(Topology::Lines), [5, 4, 3, 2]);
        assert_eq!(joined(Topology::LineStrip), [5, 4, 3, 2, 1]);
        assert_eq!(joined(Topology::LineLoop), [5, 4, 3, 2, 1, 5]);
        assert_eq!(joined(Topology::Triangles), [5, 4, 3]);
        assert_eq!(joined(Topology::TriangleStrip), [5, 4, 3, 2, 1]);
        assert_eq!(joined(Topology::TriangleFan), [5, 4, 3, 5, 3, 2, 5, 2, 1]);
    }

    #[test]
    fn restarted_strips_stay_apart() {
        let mesh = hexagon(PrimitiveTopology::LineStrip, &[0, 1, 2, u16::MAX, 3, 4, 5]);
        let loops = Topology::LineLoop.rejoin(&mesh).unwrap();
        assert_eq!(indices(&loops), [0, 1, 2, 0, RESTART, 3, 4, 5, 3]);
        assert_eq!(Topology::of(&loops), Topology::LineStrip);
    }

    #[test]
    fn crossings_extend_every_attribute() {
        let mut mesh = Mesh::from(Rectangle::new(2.0, 2.0));
        mesh.insert_indices(Indices::U16(vec![0, 2, 1, 3]));
        mesh.set_morph_targets(vec![default(); 8]);
        let bow_tie = Topology::Polygon.rejoin(&mesh).unwrap();

        assert!(bow_tie.attributes().all(|(_, values)| values.len() == 5));
        assert_eq!(bow_tie.morph_targets().unwrap().len(), 10);
        let Some(VertexAttributeValues::Float32x2(uvs)) = bow_tie.attribute(Mesh::ATTRIBUTE_UV_0)
        else {
            panic!("the UVs are lost");
        };
        assert!(Vec2::from(uvs[4]).abs_diff_eq(Vec2::splat(0.5), 1e-5));
    }

    #[test]
    fn unusable_meshes_are_errors() {
        let stray = hexagon(PrimitiveTopology::TriangleList, &[0, 1, 6]);
        let error = Topology::Points.rejoin(&stray);
        assert!(matches!(error, Err(PrimitiveError::BadMesh(_))));

        let mut line = hexagon(PrimitiveTopology::LineList, &[0, 1]);
        let error = Topology::TriangleFan.rejoin(&line);
        assert_eq!(error, Err(PrimitiveError::NothingToDraw));

        line.take_gpu_data().unwrap();
        let error = Topology::Points.rejoin(&line);
        assert_eq!(error, Err(PrimitiveError::OnlyOnGpu));
    }
}
