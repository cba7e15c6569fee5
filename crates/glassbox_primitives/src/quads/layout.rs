//! Rectangles of a texture laid out on a page, and the mesh that shows them.

use bevy::{
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use super::QuadStyle;
use crate::{
    PrimitiveError,
    checks::{check_points, vertex_color},
};

/// All lengths are in texels, from the top left.
#[derive(Default)]
pub(super) struct Layout {
    pub page_size: Vec2,
    pub texture_size: UVec2,
    pub quads: Vec<Quad>,
}

pub(super) struct Quad {
    /// On the page.
    pub center: Vec2,
    /// What it shows of the texture.
    pub texels: URect,
    pub tint: Color,
}

impl Layout {
    /// One quad that fills the page.
    pub fn single(texels: URect, texture_size: UVec2) -> Self {
        let page_size = texels.size().as_vec2();
        let quad = Quad {
            center: page_size / 2.0,
            texels,
            tint: Color::WHITE,
        };
        Self {
            page_size,
            texture_size,
            quads: vec![quad],
        }
    }

    /// Four vertices and two triangles to a quad.
    pub fn mesh(&self, style: QuadStyle) -> Result<Mesh, PrimitiveError> {
        /// Anticlockwise from the bottom left, as y runs down the page.
        const CORNERS: [Vec2; 4] = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
        const FLIP_Y: Vec2 = vec2(1.0, -1.0);

        if style.texels_per_unit <= 0.0 {
            return Err(PrimitiveError::NoScale);
        }
        let origin = (0.5 + style.anchor * FLIP_Y) * self.page_size;
        let (mut positions, mut uvs, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        for quad in &self.quads {
            let (texels, color) = (quad.texels.as_rect(), vertex_color(quad.tint)?);
            for corner in CORNERS {
                let on_page = quad.center + (corner - 0.5) * texels.size();
                positions.push(((on_page - origin) * FLIP_Y / style.texels_per_unit).extend(0.0));
                uvs.push((texels.min + corner * texels.size()) / self.texture_size.as_vec2());
                colors.push(color);
            }
        }
        check_points(&positions)?;

        let firsts = (0..positions.len() as u32).step_by(4);
        let indices = firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|n| first + n));
        Ok(Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; positions.len()])
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
            .with_inserted_indices(Indices::U32(indices.collect())))
    }
}
