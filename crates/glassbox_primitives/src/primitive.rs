//! A list of points, and the way to join them.

use bevy::prelude::*;

use crate::{
    PrimitiveError, Topology,
    checks::{check_points, vertex_color},
};

/// Points joined in a [`Topology`].
///
/// As a component it keeps the entity's [`Mesh3d`] made from it, in the frame of each edit. On an
/// error the last good mesh stays, and the entity gets an
/// [`InvalidPrimitive`](crate::InvalidPrimitive). Like any mesh, it needs a material to be seen.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component)]
#[require(Mesh3d)]
pub struct Primitive {
    /// How the points are joined.
    pub topology: Topology,
    /// In model space. Too few for one line or triangle draw nothing, and are no error.
    pub points: Vec<Vec3>,
    /// Empty, or one for each point. They multiply the material's colour.
    pub colors: Vec<Color>,
}

impl Primitive {
    /// The most points in one primitive. A polygon's limit is [`Topology::MAX_POLYGON_POINTS`].
    pub const MAX_POINTS: usize = 1 << 22;

    /// A primitive with no colours of its own.
    pub fn new(topology: Topology, points: impl IntoIterator<Item = Vec3>) -> Self {
        Self {
            topology,
            // One past the limit is enough to be refused, even from an endless iterator.
            points: points.into_iter().take(Self::MAX_POINTS + 1).collect(),
            colors: Vec::new(),
        }
    }

    /// Gives each point a colour, in order.
    #[must_use]
    pub fn with_colors(mut self, colors: impl IntoIterator<Item = impl Into<Color>>) -> Self {
        let colors = colors.into_iter().take(Self::MAX_POINTS + 1);
        self.colors = colors.map(Into::into).collect();
        self
    }

    /// An indexed mesh, with normals if the topology is filled.
    ///
    /// The first vertices are `points`, in order; any that a self-crossing outline needs come after.
    pub fn mesh(&self) -> Result<Mesh, PrimitiveError> {
        check_points(&self.points)?;
        let mut mesh = Mesh::new(self.topology.on_gpu(), default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.points.clone());
        if !self.colors.is_empty() {
            if self.colors.len() != self.points.len() {
                return Err(PrimitiveError::ColorCount {
                    colors: self.colors.len(),
                    points: self.points.len(),
                });
            }
            let colors = self.colors.iter().map(|&color| vertex_color(color));
            let colors = colors.collect::<Result<Vec<_>, _>>()?;
            mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, colors);
        }
        let in_order = (0..self.points.len() as u32).collect();
        self.topology.join(&mut mesh, &[in_order])?;
        Ok(mesh)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        mesh_data,
        testing::{area, area_vectors, regular},
    };

    #[test]
    fn a_fan_fills_a_hexagon() {
        let fan = Primitive::new(Topology::TriangleFan, regular(6, 1));
        let mesh = fan.mesh().unwrap();
        assert!((area(&mesh) - 1.5 * 3_f64.sqrt()).abs() < 1e-6);
        assert_eq!(mesh_data::normals(&mesh), [[0.0, 0.0, 1.0]; 6]);
    }

    #[test]
    fn every_triangle_of_a_strip_faces_as_the_first() {
        let zigzag = (0..6).map(|n| Vec3::new((n / 2) as f32, 0.0, (n % 2) as f32));
        let strip = Primitive::new(Topology::TriangleStrip, zigzag);
        let mesh = strip.mesh().unwrap();
        assert_eq!(area_vectors(&mesh), [bevy::math::DVec3::Y * 0.5; 4]);
        assert_eq!(mesh_data::normals(&mesh), [[0.0, 1.0, 0.0]; 6]);
    }

    #[test]
    fn only_filled_primitives_have_normals() {
        for topology in Topology::ALL {
            let mesh = Primitive::new(topology, regular(6, 1)).mesh().unwrap();
            assert_eq!(!mesh_data::normals(&mesh).is_empty(), topology.is_filled());
            let empty = Primitive::new(topology, []).mesh().unwrap();
            assert!(mesh_data::draws_nothing(&empty));
        }
    }

    #[test]
    fn bad_input_is_an_error() {
        let nan = Primitive::new(Topology::Points, [Vec3::NAN]);
        assert_eq!(nan.mesh(), Err(PrimitiveError::NotFinite));

        let uneven = Primitive::new(Topology::Lines, regular(4, 1)).with_colors([Color::WHITE]);
        let (colors, points) = (1, 4);
        assert_eq!(
            uneven.mesh(),
            Err(PrimitiveError::ColorCount { colors, points })
        );

        let endless = Primitive::new(Topology::Points, std::iter::repeat(Vec3::X));
        let limit = Primitive::MAX_POINTS;
        assert_eq!(endless.mesh(), Err(PrimitiveError::TooManyPoints { limit }));
    }
}
