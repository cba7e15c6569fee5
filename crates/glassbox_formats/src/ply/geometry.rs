//! Finds vertices, faces and edges among a PLY file's tables.

use std::collections::BTreeMap;

use bevy::{math::DVec3, prelude::*};
use ply_rs_bw::ply::{PropertyType, ScalarType};

use super::table::{Column, Table};
use crate::{
    error::FormatError,
    parts::Part,
    surface::{Primitives, Surface, linear_colors},
    triangulate::{self, triangulate},
};

// Each attribute's properties, in every spelling that is in use.
const POSITION: &[[&str; 3]] = &[["x", "y", "z"]];
const NORMAL: &[[&str; 3]] = &[["nx", "ny", "nz"], ["normal_x", "normal_y", "normal_z"]];
const COLOR: &[[&str; 3]] = &[
    ["red", "green", "blue"],
    ["r", "g", "b"],
    ["diffuse_red", "diffuse_green", "diffuse_blue"],
];
const UV: &[[&str; 2]] = &[
    ["s", "t"],
    ["u", "v"],
    ["texture_u", "texture_v"],
    ["texture_s", "texture_t"],
];
const ENDS: &[[&str; 2]] = &[["vertex1", "vertex2"]];
const CORNERS: &[&str] = &["vertex_indices", "vertex_index"];
const CORNER_UVS: &str = "texcoord";
const TEXTURE: &str = "texnumber";

pub(super) fn is_used(property: &str) -> bool {
    let triples = [POSITION, NORMAL, COLOR].map(<[_]>::as_flattened);
    let pairs = [UV, ENDS].map(<[_]>::as_flattened);
    (triples.into_iter().chain(pairs))
        .chain([CORNERS, &[CORNER_UVS, TEXTURE]])
        .any(|names| names.contains(&property))
}

/// A part's appearance is the number of its texture, of which the header names `textures`.
pub(super) fn parts(
    tables: &[Table],
    textures: usize,
    origin: DVec3,
    warnings: &mut Vec<String>,
) -> Result<Vec<Part>, FormatError> {
    let table =
        |name: &str| (tables.iter()).find(|table| table.name == name && table.row_count > 0);
    let vertices = vertices(table("vertex").ok_or(FormatError::NothingToDraw)?, origin)?;

    let mut surfaces = Vec::new();
    if let Some(faces) = table("face") {
        surfaces.extend(face_surfaces(faces, &vertices, warnings)?);
    }
    if let Some(strips) = table("tristrips") {
        let primitives = Primitives::Triangles(strip_triangles(strips, &vertices)?);
        surfaces.push((0, with_primitives(&vertices, primitives)));
    }
    if let Some(edges) = table("edge") {
        let primitives = Primitives::Lines(segments(edges, &vertices)?);
        surfaces.push((0, with_primitives(&vertices, primitives)));
    }
    surfaces.retain(|(_, surface)| surface.primitives != Primitives::Triangles(Vec::new()));
    if surfaces.is_empty() {
        surfaces.push((0, point_cloud(&vertices, warnings)?));
    }

    let part = |(texture, mut surface): (usize, Surface)| {
        let is_textured = texture < textures && !surface.uvs.is_empty();
        if is_textured {
            // A scan's colours repeat its texture, and the two would be multiplied.
            surface.colors.clear();
        }
        Part {
            name: None,
            appearance: is_textured.then_some(texture),
            surface,
        }
    };
    Ok(surfaces.into_iter().map(part).collect())
}

fn vertices(table: &Table, origin: DVec3) -> Result<Surface, FormatError> {
    let positions = attribute(table, POSITION, |xyz| (DVec3::from(xyz) - origin).as_vec3());
    if positions.is_empty() {
        return Err(lacks(table, "x, y and z"));
    }
    Ok(Surface {
        positions,
        normals: attribute(table, NORMAL, |xyz| DVec3::from(xyz).as_vec3()),
        uvs: attribute(table, UV, flipped),
        colors: colors(table),
        primitives: Primitives::Points,
    })
}

fn columns<'a, const N: usize>(table: &'a Table, names: &[[&str; N]]) -> Option<[&'a Column; N]> {
    names.iter().find_map(|names| {
        let found: Option<Vec<_>> = names.iter().map(|name| table.scalar(name)).collect();
        found?.try_into().ok()
    })
}

/// A value for each row, or none if the table has none of these spellings.
fn attribute<const N: usize, T>(
    table: &Table,
    names: &[[&str; N]],
    convert: impl Fn([f64; N]) -> T,
) -> Vec<T> {
    let Some(columns) = columns(table, names) else {
        return Vec::new();
    };
    let row = |row: usize| convert(columns.map(|column| column.numbers[row]));
    (0..table.row_count).map(row).collect()
}

fn colors(table: &Table) -> Vec<Vec4> {
    let srgb = attribute(table, COLOR, |rgb| DVec3::from(rgb).as_vec3());
    let is_wide = || srgb.iter().any(|color| color.max_element() > 255.0);
    let white = columns(table, COLOR).and_then(|[red, ..]| match red.kind {
        PropertyType::Scalar(ScalarType::Float | ScalarType::Double) => None,
        // Laser scans keep 8-bit and 16-bit colours alike in 16-bit fields.
        PropertyType::Scalar(ScalarType::UShort) if is_wide() => Some(65535.0),
        _ => Some(255.0),
    });
    linear_colors(&srgb, white)
}

/// PLY's v runs upwards and Bevy's downwards.
fn flipped([u, v]: [f64; 2]) -> Vec2 {
    Vec2::new(u as f32, 1.0 - v as f32)
}

fn with_primitives(vertices: &Surface, primitives: Primitives) -> Surface {
    Surface {
        primitives,
        ..vertices.clone()
    }
}

/// Depth cameras write NaN for each pixel that saw nothing.
fn point_cloud(vertices: &Surface, warnings: &mut Vec<String>) -> Result<Surface, FormatError> {
    let seen: Vec<u32> = ((0..).zip(&vertices.positions))
        .filter_map(|(vertex, position)| position.is_finite().then_some(vertex))
        .collect();
    match vertices.positions.len() - seen.len() {
        _ if seen.is_empty() => return Err(FormatError::NotFinite),
        0 => {}
        unseen => warnings.push(format!("points with no position are left out: {unseen}")),
    }
    let mut cloud = Surface::default();
    cloud.extend_from(vertices, &seen);
    Ok(cloud)
}

/// One surface for each texture number.
fn face_surfaces(
    faces: &Table,
    vertices: &Surface,
    warnings: &mut Vec<String>,
) -> Result<Vec<(usize, Surface)>, FormatError> {
    let rows = faces
        .list(CORNERS)
        .ok_or_else(|| lacks(faces, CORNERS[0]))?;
    let mut corner_uvs = faces.list(&[CORNER_UVS]);
    let face_colors =
        Some(colors(faces)).filter(|own| !own.is_empty() && vertices.colors.is_empty());
    let shares_vertices = corner_uvs.is_none() && face_colors.is_none();

    let textures = faces.scalar(TEXTURE);
    let mut groups = BTreeMap::<usize, (Surface, Vec<[u32; 3]>)>::new();
    let mut too_short = 0;
    for (face, row) in rows.enumerate() {
        let corner = |&index: &f64| vertex_number(faces, face, index, vertices);
        let mut corners: Vec<u32> = row.iter().map(corner).collect::<Result<_, _>>()?;
        too_short += usize::from(corners.len() < 3);
        let texture = textures.filter(|_| !shares_vertices);
        let texture = texture.map_or(0, |column| column.numbers[face] as usize);
        let (surface, triangles) = groups.entry(texture).or_default();
        if shares_vertices {
            triangulate(&vertices.positions, &corners, triangles);
            continue;
        }

        let first = surface.positions.len();
        surface.extend_from(vertices, &corners);
        let end = surface.positions.len();
        if let Some(uvs) = corner_uvs.as_mut().and_then(Iterator::next) {
            surface.uvs.truncate(first);
            (surface.uvs).extend(uvs.as_chunks().0.iter().copied().map(flipped));
            // A face with no texture has an empty list.
            surface.uvs.resize(end, Vec2::ZERO);
        }
        if let Some(colors) = &face_colors {
            surface.colors.resize(end, colors[face]);
        }
        corners = (first as u32..end as u32).collect();
        triangulate(&surface.positions, &corners, triangles);
    }
    if too_short > 0 {
        let warning = format!("faces of fewer than three corners are left out: {too_short}");
        warnings.push(warning);
    }

    let finish = |(texture, (own, triangles)): (usize, (Surface, _))| {
        let primitives = Primitives::Triangles(triangles);
        match shares_vertices {
            true => (texture, with_primitives(vertices, primitives)),
            false => (texture, Surface { primitives, ..own }),
        }
    };
    Ok(groups.into_iter().map(finish).collect())
}

/// In a row of strips, -1 starts a new one.
fn strip_triangles(strips: &Table, vertices: &Surface) -> Result<Vec<[u32; 3]>, FormatError> {
    let rows = strips
        .list(CORNERS)
        .ok_or_else(|| lacks(strips, CORNERS[0]))?;
    let mut triangles = Vec::new();
    for (row, indices) in rows.enumerate() {
        for strip in indices.split(|&index| index == -1.0) {
            let corner = |&index: &f64| vertex_number(strips, row, index, vertices);
            let corners: Vec<u32> = strip.iter().map(corner).collect::<Result<_, _>>()?;
            triangles.extend(triangulate::strip(&corners));
        }
    }
    Ok(triangles)
}

fn segments(edges: &Table, vertices: &Surface) -> Result<Vec<[u32; 2]>, FormatError> {
    let rows = attribute(edges, ENDS, |ends| ends);
    if rows.is_empty() {
        return Err(lacks(edges, "vertex1 and vertex2"));
    }
    let segment = |(edge, ends): (usize, [f64; 2])| {
        let [from, to] = ends.map(|end| vertex_number(edges, edge, end, vertices));
        Ok([from?, to?])
    };
    rows.into_iter().enumerate().map(segment).collect()
}

fn vertex_number(
    table: &Table,
    row: usize,
    index: f64,
    vertices: &Surface,
) -> Result<u32, FormatError> {
    let (number, count) = (index as u32, vertices.positions.len());
    if f64::from(number) == index && (number as usize) < count {
        return Ok(number);
    }
    let element = &table.name;
    Err(FormatError::InvalidPly(format!(
        "{element} {row} has the index {index}, which is out of range: there are {count} vertices"
    )))
}

fn lacks(table: &Table, properties: &str) -> FormatError {
    FormatError::InvalidPly(format!("its {} element lacks {properties}", table.name))
}
