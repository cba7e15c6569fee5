//! Runs tobj, and turns its polygons into surfaces.

use bevy::prelude::*;
use tobj::LoadError;

use super::source::{Source, UNNAMED};
use crate::{
    error::FormatError,
    parts::Part,
    surface::{Primitives, Surface, linear_colors},
    triangulate::triangulate,
};

/// A part for each run of faces with one name and one material, numbered as in `material_names`.
pub(super) fn parse(source: &Source, material_names: &[&str]) -> Result<Vec<Part>, FormatError> {
    let options = tobj::LoadOptions {
        single_index: true,
        ..default()
    };
    let mut unread = source.text.as_bytes();
    let parsed = tobj::load_obj_buf(&mut unread, &options, |_| {
        let names = material_names.iter().map(|&name| name.to_owned());
        Ok((Vec::new(), names.zip(0..).collect()))
    });
    let (models, _) = parsed.map_err(|error| locate(error, source, unread.len()))?;
    let parts = models
        .into_iter()
        .filter(|model| !model.mesh.indices.is_empty())
        .map(|model| Part {
            name: Some(model.name).filter(|name| name != UNNAMED),
            appearance: model.mesh.material_id,
            surface: surface(&model.mesh),
        });
    Ok(parts.collect())
}

/// tobj reads a line at a time, so it has stopped just after a line that it cannot parse.
fn locate(error: LoadError, source: &Source, unread_bytes: usize) -> FormatError {
    let fault = match error {
        LoadError::PositionParseError | LoadError::ColorParseError => "a vertex is malformed",
        LoadError::ScalingByZeroError => "a vertex has a weight of zero",
        LoadError::TexcoordParseError => "a texture coordinate is malformed",
        LoadError::NormalParseError => "a normal is malformed",
        LoadError::FaceParseError => "a face is malformed",
        _ => return error.into(),
    };
    let read = &source.text[..source.text.len() - unread_bytes];
    let line = source.file_lines[read.lines().count() - 1];
    FormatError::Line { line, fault }
}

fn surface(mesh: &tobj::Mesh) -> Surface {
    let vertex_count = mesh.positions.len() / 3;
    let positions = attribute(&mesh.positions, vertex_count, Vec3::from_array);
    let colors = attribute(&mesh.vertex_color, vertex_count, Vec3::from_array);
    Surface {
        // `Source` keeps points and lines apart from faces.
        primitives: match mesh.face_arities.first() {
            Some(1) => Primitives::Points,
            Some(2) => Primitives::Lines(mesh.indices.as_chunks().0.to_vec()),
            _ => Primitives::Triangles(triangles(mesh, &positions)),
        },
        positions,
        normals: attribute(&mesh.normals, vertex_count, Vec3::from_array),
        uvs: attribute(&mesh.texcoords, vertex_count, |[u, v]| {
            Vec2::new(u, 1.0 - v)
        }),
        colors: linear_colors(&colors, None),
    }
}

/// Empty unless every vertex has a value.
fn attribute<const N: usize, T>(
    numbers: &[f32],
    vertex_count: usize,
    convert: impl Fn([f32; N]) -> T,
) -> Vec<T> {
    let (values, _) = numbers.as_chunks();
    if values.len() != vertex_count {
        return Vec::new();
    }
    values.iter().copied().map(convert).collect()
}

fn triangles(mesh: &tobj::Mesh, positions: &[Vec3]) -> Vec<[u32; 3]> {
    // tobj lists no arities when every face is a triangle.
    if mesh.face_arities.is_empty() {
        return mesh.indices.as_chunks().0.to_vec();
    }
    let mut triangles = Vec::new();
    let mut rest = mesh.indices.as_slice();
    for &arity in &mesh.face_arities {
        let corners;
        (corners, rest) = rest.split_at(arity as usize);
        triangulate(positions, corners, &mut triangles);
    }
    triangles
}

#[cfg(test)]
mod tests {
    use bevy::math::DVec3;

    use super::*;

    const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

    fn read(file: impl AsRef<[u8]>) -> Result<Vec<Part>, FormatError> {
        parse(
            &Source::new(file.as_ref(), DVec3::ZERO)?,
            &["red", "dark blue"],
        )
    }

    fn with_corners(statements: &str) -> Result<Vec<Part>, FormatError> {
        read(format!("{CORNERS}{statements}"))
    }

    #[test]
    fn triangles_follow_the_file() {
        let parts = with_corners("f 1 2 3 4\nf 4 3 1").unwrap();
        assert_eq!(
            parts[0].surface.primitives,
            Primitives::Triangles(vec![[0, 1, 2], [0, 2, 3], [3, 2, 0]])
        );
    }

    #[test]
    fn an_untidy_file_reads_like_a_clean_one() {
        let clean = with_corners("o lid #2\nusemtl dark blue\nf 1 2 3 4").unwrap();
        let untidy =
            b"\xef\xbb\xbfv\t0 0 0\r\n# caf\xe9\r\n  v 1\t0 0 # east\r\nv 1 1 0\r\n\r\nv 0 1 0\r\n\
            \to\tlid #2 \r\nusemtl\tdark blue\r\nf -4 -3 \\\r\n -2 -1\r\nmtllib late.mtl";
        assert_eq!(read(untidy).unwrap(), clean);
        assert_eq!(clean[0].name.as_deref(), Some("lid #2"));
        assert_eq!(clean[0].appearance, Some(1));
    }

    #[test]
    fn v_is_flipped() {
        let parts = with_corners("vt 0.5\nvt 1 0.25\nvt 0 1 0\nf 1/1 2/2 3/3").unwrap();
        let expected = [(0.5, 1.0), (1.0, 0.75), (0.0, 0.0)].map(Vec2::from);
        assert_eq!(parts[0].surface.uvs, expected);
    }

    #[test]
    fn vertex_colours_are_srgb_and_white_where_left_out() {
        let parts = read("v 0 0 0 0.5 0 1\nv 1 0 0\nv 0 1 0 0 1 0 1\nf 1 2 3").unwrap();
        let half = ((0.5_f32 + 0.055) / 1.055).powf(2.4);
        let expected = [
            (half, 0.0, 1.0, 1.0),
            (1.0, 1.0, 1.0, 1.0),
            (0.0, 1.0, 0.0, 1.0),
        ];
        assert_eq!(parts[0].surface.colors.len(), 3);
        for (color, expected) in parts[0].surface.colors.iter().zip(expected) {
            assert!(color.abs_diff_eq(expected.into(), 1e-6), "{color}");
        }
    }

    #[test]
    fn a_face_without_normals_does_not_borrow_its_neighbours() {
        let parts = with_corners("vn 1 0 0\nf 1//1 2//1 3//1\nf 1 3 4").unwrap();
        assert_eq!(parts[0].surface.normals, [Vec3::X; 3]);
        assert!(parts[1].surface.normals.is_empty());
    }

    #[test]
    fn a_broken_file_is_refused_with_its_cause() {
        let out_of_range = "line 6: an index is out of range";
        for (statements, message) in [
            ("\nf 1 2 5", out_of_range),
            ("\nf 0 1 2", out_of_range),
            ("\nf -5 1 2", out_of_range),
            ("vt 0 0\nf 1/-9 2/1 3/1", out_of_range),
            ("vn 0 0 1\nf 1//6148914691236517206 2//1 3//1", out_of_range),
            ("f 1 2", "line 5: a face has fewer than three corners"),
            ("f 1 2 x", "line 5: an index is not a whole number"),
            ("# note\nv 1 2\nf 1 2 3", "line 6: a vertex is malformed"),
            ("\nl 1 5", out_of_range),
            ("\np -5", out_of_range),
            ("l 1", "line 5: a line has only one end"),
        ] {
            assert_eq!(with_corners(statements).unwrap_err().to_string(), message);
        }
    }

    #[test]
    fn lines_and_points_become_parts_of_their_own() {
        let parts = with_corners("o wire\nl 1 2 -2\nf 1 2 3\np 4 1\nl 4/1 1/1\nf 1 3 4\nv 9 9 9");
        let [faces, lines, points] = &parts.unwrap()[..] else {
            panic!("not three parts");
        };
        let triangles = Primitives::Triangles(vec![[0, 1, 2], [0, 2, 3]]);
        assert_eq!(faces.surface.primitives, triangles);
        let segments = Primitives::Lines(vec![[0, 1], [1, 2], [3, 0]]);
        assert_eq!(lines.surface.primitives, segments);
        assert_eq!(lines.surface.positions, faces.surface.positions);
        assert_eq!(points.surface.primitives, Primitives::Points);
        assert_eq!(points.surface.positions, [Vec3::Y, Vec3::ZERO]);
        assert_eq!(points.name.as_deref(), Some("wire"));
    }

    #[test]
    fn bare_vertices_are_a_point_cloud_with_their_normals() {
        let parts = read("v 0 0 0\nvn 0 1 0\nv 1 0 0\nvn 0 0 1").unwrap();
        assert_eq!(parts[0].surface.primitives, Primitives::Points);
        assert_eq!(parts[0].surface.positions, [Vec3::ZERO, Vec3::X]);
        assert_eq!(parts[0].surface.normals, [Vec3::Y, Vec3::Z]);
    }
}
