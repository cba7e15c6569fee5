//! Geometry that can share one mesh entity.

use std::collections::BTreeMap;

use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::Draw;
use crate::PrimitiveError;

/// A radius or width in eighths of a pixel. Rounding bounds the number of batches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PixelSize(u16);

impl PixelSize {
    /// None if it rounds to nothing.
    pub fn new(pixels: f32) -> Result<Option<Self>, PrimitiveError> {
        let limit = Draw::MAX_PIXELS;
        if !(0.0..=limit).contains(&pixels) {
            return Err(PrimitiveError::PixelSize { limit });
        }
        let eighths = (pixels * 8.0).round() as u16;
        Ok((eighths > 0).then_some(Self(eighths)))
    }

    pub fn pixels(self) -> f32 {
        f32::from(self.0) / 8.0
    }
}

/// What calls must have in common to share an entity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Points(PixelSize),
    Lines(PixelSize),
    Triangles,
    Surfaces,
}

pub(super) type Batches = BTreeMap<Kind, Batch>;

/// A point, line or triangle list in world space.
#[derive(Default)]
pub(super) struct Batch {
    pub positions: Vec<Vec3>,
    /// Empty for points and lines.
    pub normals: Vec<Vec3>,
    pub colors: Vec<Vec4>,
    pub indices: Vec<u32>,
}

impl Batch {
    /// Adds vertices of one colour. The indices count from the first of them.
    pub fn push(
        &mut self,
        positions: &[Vec3],
        indices: impl IntoIterator<Item = u32>,
        color: Vec4,
    ) {
        self.push_geometry(positions, indices);
        self.colors.resize(self.positions.len(), color);
    }

    pub fn append(&mut self, other: &Self) {
        self.push_geometry(&other.positions, other.indices.iter().copied());
        self.normals.extend(&other.normals);
        self.colors.extend(&other.colors);
    }

    fn push_geometry(&mut self, positions: &[Vec3], indices: impl IntoIterator<Item = u32>) {
        let first = self.positions.len() as u32;
        self.indices
            .extend(indices.into_iter().map(|it| first + it));
        self.positions.extend(positions);
    }

    pub fn into_mesh(self, kind: Kind) -> Mesh {
        let topology = match kind {
            Kind::Points(_) => PrimitiveTopology::PointList,
            Kind::Lines(_) => PrimitiveTopology::LineList,
            Kind::Triangles | Kind::Surfaces => PrimitiveTopology::TriangleList,
        };
        let mut mesh = Mesh::new(topology, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices));
        if !self.normals.is_empty() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals);
        }
        mesh
    }
}
