//! Vertices and primitives as any format gives them, and their way into a Bevy mesh.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use crate::normals::MadeNormals;

/// Each attribute has one value for each position, or is empty.
#[derive(Debug, Default, Clone, PartialEq)]
pub(crate) struct Surface {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// With the origin at the top left, as Bevy has it.
    pub uvs: Vec<Vec2>,
    /// Linear RGBA.
    pub colors: Vec<Vec4>,
    pub primitives: Primitives,
}

#[derive(Debug, Default, Clone, PartialEq)]
pub(crate) enum Primitives {
    /// Every vertex.
    #[default]
    Points,
    Lines(Vec<[u32; 2]>),
    Triangles(Vec<[u32; 3]>),
}

impl Surface {
    /// Normals do not count: bad ones are made anew.
    pub(crate) fn is_finite(&self) -> bool {
        self.positions.iter().all(|position| position.is_finite())
            && self.uvs.iter().all(|uv| uv.is_finite())
            && self.colors.iter().all(|color| color.is_finite())
    }

    /// Adds a copy of each of `source`'s `vertices`.
    pub(crate) fn extend_from(&mut self, source: &Self, vertices: &[u32]) {
        self.positions.extend(gather(&source.positions, vertices));
        self.normals.extend(gather(&source.normals, vertices));
        self.uvs.extend(gather(&source.uvs, vertices));
        self.colors.extend(gather(&source.colors, vertices));
    }

    /// If any normal is missing or has no direction, triangles get new ones and the rest get none.
    pub(crate) fn into_mesh(mut self) -> Mesh {
        let unit_normals = self.normals.iter().map(|normal| normal.try_normalize());
        self.normals = unit_normals.collect::<Option<_>>().unwrap_or_default();
        if let Primitives::Triangles(triangles) = &mut self.primitives
            && self.normals.is_empty()
        {
            let made = MadeNormals::new(&self.positions, triangles);
            repeat(&mut self.positions, &made.copies);
            repeat(&mut self.uvs, &made.copies);
            repeat(&mut self.colors, &made.copies);
            self.normals = made.normals;
        }

        let (topology, indices) = match self.primitives {
            Primitives::Points => (PrimitiveTopology::PointList, None),
            Primitives::Lines(ends) => (PrimitiveTopology::LineList, Some(ends.into_flattened())),
            Primitives::Triangles(corners) => (
                PrimitiveTopology::TriangleList,
                Some(corners.into_flattened()),
            ),
        };
        let mut mesh = Mesh::new(topology, RenderAssetUsages::default());
        if let Some(indices) = indices {
            mesh.insert_indices(Indices::U32(indices));
        }
        mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, self.positions);
        if !self.normals.is_empty() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals);
        }
        if !self.uvs.is_empty() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs);
        }
        if !self.colors.is_empty() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, self.colors);
        }
        mesh
    }
}

/// From sRGB values that run from 0 to `white`. Where the file does not say, that is 1 or 255.
pub(crate) fn linear_colors(srgb: &[Vec3], white: Option<f32>) -> Vec<Vec4> {
    let are_bytes = || srgb.iter().any(|color| color.max_element() >= 2.0);
    let white = white.unwrap_or_else(|| if are_bytes() { 255.0 } else { 1.0 });
    let linear = |&color: &Vec3| LinearRgba::from(Srgba::from_vec3((color / white).saturate()));
    srgb.iter().map(|color| linear(color).to_vec4()).collect()
}

/// An absent attribute stays absent.
fn gather<T: Copy>(attribute: &[T], vertices: &[u32]) -> impl Iterator<Item = T> {
    (vertices.iter()).map_while(|&vertex| attribute.get(vertex as usize).copied())
}

fn repeat<T: Copy>(attribute: &mut Vec<T>, vertices: &[u32]) {
    let copies: Vec<T> = gather(attribute, vertices).collect();
    attribute.extend(copies);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two triangles hinged on the x axis. The first lies in the plane z = 0.
    fn hinge(tip: Vec3, normals: Vec<Vec3>) -> Mesh {
        let surface = Surface {
            positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y, tip],
            normals,
            uvs: Vec::new(),
            colors: Vec::new(),
            primitives: Primitives::Triangles(vec![[0, 1, 2], [1, 0, 3]]),
        };
        surface.into_mesh()
    }

    fn normals(mesh: &Mesh) -> &[[f32; 3]] {
        mesh.attribute(Mesh::ATTRIBUTE_NORMAL)
            .unwrap()
            .as_float3()
            .unwrap()
    }

    #[test]
    fn vertices_are_shared_where_smooth_and_repeated_at_a_crease() {
        let gentle = hinge(Vec3::new(0.0, -1.0, 0.5), Vec::new());
        assert_eq!(gentle.count_vertices(), 4);
        let square = hinge(Vec3::Z, Vec::new());
        assert_eq!(
            normals(&square),
            [[[0.0, 0.0, 1.0]; 3], [[0.0, 1.0, 0.0]; 3]].concat()
        );
        let indices: Vec<_> = square.indices().unwrap().iter().collect();
        assert_eq!(indices, [0, 1, 2, 4, 5, 3]);
    }

    #[test]
    fn given_normals_are_kept_unless_they_are_zero() {
        let given = hinge(Vec3::NEG_Y, vec![2.0 * Vec3::X; 4]);
        assert_eq!(normals(&given), [[1.0, 0.0, 0.0]; 4]);
        let zero = hinge(Vec3::NEG_Y, vec![Vec3::ZERO; 4]);
        assert_eq!(normals(&zero), [[0.0, 0.0, 1.0]; 4]);
    }
}
