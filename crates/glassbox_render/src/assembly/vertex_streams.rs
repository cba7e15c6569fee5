//! A mesh's vertices as streams of one cell to a vertex, which `vertex/attributes.wgsl` reads.
//!
//! | Stream | Words | Present |
//! | --- | --- | --- |
//! | first | position (3), normal | always; all that the rasterizer reads of most meshes |
//! | second | uv (2), tangent, its handedness with the normal's low bits | with UVs or tangents |
//! | colours | colour (4) | with colours |
//! | second UVs | uv (2) | with a second UV set |
//! | joints, then weights | four of each | with both |
//!
//! Morph targets follow, one after another, with three cells to a vertex.

use super::records::DrawFlags;
use crate::{LeftToBevy, heap::Cell};
use bevy::{
    math::I16Vec2,
    mesh::{MeshVertexAttribute, VertexAttributeValues},
    prelude::*,
};

/// The attributes of a mesh, all of one length, with finite positions.
pub(crate) struct Vertices<'a> {
    pub positions: &'a [[f32; 3]],
    normals: Option<&'a [[f32; 3]]>,
    uvs: Option<&'a [[f32; 2]]>,
    tangents: Option<&'a [[f32; 4]]>,
    colors: Option<&'a [[f32; 4]]>,
    second_uvs: Option<&'a [[f32; 2]]>,
    skin: Option<(&'a [[u16; 4]], &'a [[f32; 4]])>,
    morph_targets: &'a [[Cell; 3]],
}

impl<'a> Vertices<'a> {
    pub fn of(mesh: &'a Mesh) -> Result<Self, LeftToBevy> {
        let positions = floats(mesh, Mesh::ATTRIBUTE_POSITION)?.ok_or(LeftToBevy::NO_POSITIONS)?;
        if (mesh.attributes()).any(|(_, values)| values.len() != positions.len()) {
            return Err(LeftToBevy::BadMesh("attributes of unequal length"));
        }
        // No early exit, so that the loop is vectorized.
        if !(positions.as_flattened().iter()).fold(true, |all, x| all & x.is_finite()) {
            return Err(LeftToBevy::BadMesh("a position that is not finite"));
        }
        let joints = match mesh.attribute(Mesh::ATTRIBUTE_JOINT_INDEX) {
            None => None,
            Some(VertexAttributeValues::Uint16x4(joints)) => Some(&joints[..]),
            Some(_) => return Err(UNUSUAL_FORMAT),
        };
        Ok(Self {
            positions,
            normals: floats(mesh, Mesh::ATTRIBUTE_NORMAL)?,
            uvs: floats(mesh, Mesh::ATTRIBUTE_UV_0)?,
            tangents: floats(mesh, Mesh::ATTRIBUTE_TANGENT)?,
            colors: floats(mesh, Mesh::ATTRIBUTE_COLOR)?,
            second_uvs: floats(mesh, Mesh::ATTRIBUTE_UV_1)?,
            skin: joints.zip(floats(mesh, Mesh::ATTRIBUTE_JOINT_WEIGHT)?),
            morph_targets: bytemuck::cast_slice(mesh.get_morph_targets().unwrap_or_default()),
        })
    }

    fn streams(&self) -> DrawFlags {
        DrawFlags::SECOND_STREAM.when(self.uvs.is_some() || self.tangents.is_some())
            | DrawFlags::COLORS.when(self.colors.is_some())
            | DrawFlags::SECOND_UVS.when(self.second_uvs.is_some())
            | (DrawFlags::JOINT_INDICES | DrawFlags::JOINT_WEIGHTS).when(self.skin.is_some())
    }

    pub fn flags(&self) -> DrawFlags {
        self.streams()
            | DrawFlags::NORMALS.when(self.normals.is_some())
            | DrawFlags::UVS.when(self.uvs.is_some())
            | DrawFlags::TANGENTS.when(self.tangents.is_some())
    }

    pub fn morph_count(&self) -> usize {
        self.morph_targets.len() / self.positions.len().max(1)
    }

    pub fn cell_count(&self) -> usize {
        self.positions.len() * (1 + self.streams().iter().count()) + 3 * self.morph_targets.len()
    }

    /// The streams, one after another.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.cell_count());
        cells.extend(self.positions.iter().enumerate().map(|(index, position)| {
            let [x, y, z] = position.map(f32::to_bits);
            let normal = self
                .normals
                .map_or(Vec3::ZERO, |normals| normals[index].into());
            [x, y, z, pack_direction(normal)]
        }));
        if self.streams().contains(DrawFlags::SECOND_STREAM) {
            cells.extend((0..self.positions.len()).map(|index| {
                let [u, v] = self
                    .uvs
                    .map_or([0.0; 2], |uvs| uvs[index])
                    .map(f32::to_bits);
                let tangent = self
                    .tangents
                    .map_or(Vec4::ZERO, |tangents| tangents[index].into());
                let normal = self
                    .tangents
                    .and(self.normals)
                    .map(|normals| normals[index]);
                let low_bits = normal.map_or(0, |normal| pack_remainder(normal.into()));
                [
                    u,
                    v,
                    pack_direction(tangent.xyz()),
                    tangent.w.to_bits() & 0xffff_0000 | low_bits,
                ]
            }));
        }
        cells.extend_from_slice(bytemuck::cast_slice(self.colors.unwrap_or_default()));
        let second_uvs = self.second_uvs.unwrap_or_default();
        cells.extend(
            second_uvs
                .iter()
                .map(|[u, v]| [u.to_bits(), v.to_bits(), 0, 0]),
        );
        if let Some((joints, weights)) = self.skin {
            cells.extend(joints.iter().map(|joints| joints.map(u32::from)));
            cells.extend_from_slice(bytemuck::cast_slice(weights));
        }
        cells.extend_from_slice(self.morph_targets.as_flattened());
        cells
    }
}

const UNUSUAL_FORMAT: LeftToBevy = LeftToBevy::BadMesh("an attribute in an unusual format");

fn floats<const N: usize>(
    mesh: &Mesh,
    attribute: MeshVertexAttribute,
) -> Result<Option<&[[f32; N]]>, LeftToBevy> {
    let floats = match mesh.attribute(attribute) {
        None => return Ok(None),
        Some(VertexAttributeValues::Float32x2(values)) if N == 2 => values.as_flattened(),
        Some(VertexAttributeValues::Float32x3(values)) if N == 3 => values.as_flattened(),
        Some(VertexAttributeValues::Float32x4(values)) if N == 4 => values.as_flattened(),
        Some(_) => return Err(UNUSUAL_FORMAT),
    };
    Ok(Some(floats.as_chunks().0))
}

/// A pair of `i16::MIN`, which no direction packs to.
const NO_DIRECTION: u32 = 0x8000_8000;

/// A direction is scaled onto the octahedron |x| + |y| + |z| = 1, whose lower half is folded out
/// over the corners of the square. Gives the nearest `i16`s, and what they fall short by.
fn on_square(direction: Vec3) -> Option<(I16Vec2, Vec2)> {
    let point = Some(direction / direction.abs().element_sum()).filter(|it| it.is_finite())?;
    let unfolded = if point.z >= 0.0 {
        point.xy()
    } else {
        (1.0 - point.yx().abs()).copysign(point.xy())
    };
    let scaled = unfolded * f32::from(i16::MAX);
    // `round` is a library call on x86-64's baseline, and this runs for every vertex.
    let nearest = (scaled + Vec2::splat(0.5).copysign(scaled)).as_i16vec2();
    Some((nearest, scaled - nearest.as_vec2()))
}

/// A direction in 32 bits, right to 0.004 degrees.
fn pack_direction(direction: Vec3) -> u32 {
    on_square(direction).map_or(NO_DIRECTION, |(it, _)| {
        u32::from(it.x as u16) | u32::from(it.y as u16) << 16
    })
}

/// Sixteen bits more of it. Parallax divides by the cosine between a normal and the line of sight,
/// which near an outline magnifies 0.004 degrees into many texels.
fn pack_remainder(direction: Vec3) -> u32 {
    on_square(direction).map_or(0, |(_, remainder)| {
        let steps = (remainder * 254.0).as_i8vec2();
        u32::from(steps.x as u8) | u32::from(steps.y as u8) << 8
    })
}
