//! Rewrites an OBJ file in the plain form that tobj reads correctly.

use std::{collections::BTreeSet, mem};

use bevy::math::DVec3;

use super::statements::statements;
use crate::{error::FormatError, origin::measured_from};

/// What tobj calls a mesh that the file has not named.
pub(super) const UNNAMED: &str = "unnamed_object";

#[derive(Default)]
pub(super) struct Source {
    /// The geometry, one statement to a line, after a single `mtllib` that stands for all of them.
    /// Points and lines are written as faces of one and two corners.
    pub text: String,
    /// For each line of `text`, the line of the file that it came from.
    pub file_lines: Vec<usize>,
    /// The arguments of each `mtllib`.
    pub libraries: Vec<String>,
    pub used_materials: BTreeSet<String>,
    pub has_only_vertices: bool,
    pub has_free_forms: bool,
    /// The name of the object or group being written.
    group: String,
    /// Of the last face written.
    layout: Option<Layout>,
    /// Held back to the end of the group, so that they make one part each.
    segments: Vec<[u64; 2]>,
    points: Vec<u64>,
}

/// What all the faces of one of tobj's meshes must share.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Points,
    Lines,
    /// tobj misaligns the attributes of a mesh whose faces do not all have them.
    Faces {
        uvs: bool,
        normals: bool,
    },
}

impl Source {
    /// Positions are measured from `origin`.
    pub(super) fn new(bytes: &[u8], origin: DVec3) -> Result<Self, FormatError> {
        let text = String::from_utf8_lossy(bytes);
        let mut source = Self::default();
        source.text.reserve(text.len());
        source.push(0, &["mtllib", "all"]);

        let has_colors = statements(&text).any(|statement| {
            statement.keyword == "v" && statement.arguments.split_whitespace().count() >= 6
        });
        let (mut positions, mut uvs, mut normals) = (0, 0, 0);
        for statement in statements(&text) {
            let (line, keyword, arguments) =
                (statement.line, statement.keyword, &*statement.arguments);
            let at_line = |fault| FormatError::Line { line, fault };
            match keyword {
                "v" => {
                    positions += 1;
                    source.push_vertex(line, &measured_from(origin, arguments), has_colors);
                }
                "vt" => {
                    uvs += 1;
                    // The second coordinate is optional, and tobj ignores a third.
                    source.push(line, &["vt", arguments, "0"]);
                }
                "vn" => {
                    normals += 1;
                    source.push(line, &["vn", arguments]);
                }
                "f" => {
                    let layout = check_face(arguments, [positions, uvs, normals]);
                    source.push_face(line, layout.map_err(at_line)?, arguments);
                }
                "l" => {
                    let ends = vertex_numbers(arguments, positions).map_err(at_line)?;
                    if ends.len() < 2 {
                        return Err(at_line("a line has only one end"));
                    }
                    source.segments.extend(ends.array_windows());
                }
                "p" => {
                    (source.points).extend(vertex_numbers(arguments, positions).map_err(at_line)?)
                }
                "o" | "g" => {
                    source.push_lines_and_points();
                    arguments.clone_into(&mut source.group);
                    source.push(line, &["g", arguments]);
                }
                "usemtl" => source.use_material(line, arguments),
                "mtllib" if !source.libraries.iter().any(|known| known == arguments) => {
                    source.libraries.push(arguments.to_owned());
                }
                "curv" | "surf" => source.has_free_forms = true,
                _ => {}
            }
        }
        source.push_lines_and_points();

        if positions == 0 {
            return Err(FormatError::NotThisFormat("OBJ: it has no vertices"));
        }
        if source.layout.is_none() && !source.has_free_forms {
            source.push_point_cloud(positions, normals == positions);
        }
        Ok(source)
    }

    fn push(&mut self, file_line: usize, words: &[&str]) {
        for word in words {
            self.text.push_str(word);
            self.text.push(' ');
        }
        self.text.push('\n');
        self.file_lines.push(file_line);
    }

    /// tobj needs a colour on every vertex or on none, and takes no alpha.
    fn push_vertex(&mut self, line: usize, numbers: &str, needs_color: bool) {
        if !needs_color {
            return self.push(line, &["v", numbers]);
        }
        let mut words = vec!["v"];
        words.extend(numbers.split_whitespace().take(6));
        if words.len() == 4 {
            words.extend(["1"; 3]);
        }
        self.push(line, &words);
    }

    fn push_face(&mut self, line: usize, layout: Layout, corners: &str) {
        if (self.layout.replace(layout)).is_some_and(|last| last != layout) {
            self.push(line, &["g", &self.group.clone()]);
        }
        self.push(line, &["f", corners]);
    }

    fn push_lines_and_points(&mut self) {
        for [from, to] in mem::take(&mut self.segments) {
            self.push_face(0, Layout::Lines, &format!("{from} {to}"));
        }
        for point in mem::take(&mut self.points) {
            self.push_face(0, Layout::Points, &point.to_string());
        }
    }

    fn push_point_cloud(&mut self, vertices: u64, with_normals: bool) {
        self.has_only_vertices = true;
        for vertex in 1..=vertices {
            let corner = match with_normals {
                true => format!("{vertex}//{vertex}"),
                false => vertex.to_string(),
            };
            self.push_face(0, Layout::Points, &corner);
        }
    }

    fn use_material(&mut self, line: usize, name: &str) {
        self.push_lines_and_points();
        if name.is_empty() {
            return self.push(line, &["usemtl", UNNAMED]);
        }
        self.used_materials.insert(name.to_owned());
        self.push(line, &["usemtl", name]);
    }
}

/// The number, from 1, that an index means among the `count` before it. A negative one counts back.
/// tobj would name no line, and its own arithmetic overflows on wild indices.
fn resolve(index: &str, count: u64) -> Result<u64, &'static str> {
    let index: i64 = (index.parse()).map_err(|_| "an index is not a whole number")?;
    match index.unsigned_abs() {
        steps if !(1..=count).contains(&steps) => Err("an index is out of range"),
        steps if index < 0 => Ok(count + 1 - steps),
        steps => Ok(steps),
    }
}

/// Of a line or of points. Their texture coordinates are not read.
fn vertex_numbers(corners: &str, count: u64) -> Result<Vec<u64>, &'static str> {
    (corners.split_whitespace())
        .map(|corner| resolve(corner.split('/').next().unwrap_or(""), count))
        .collect()
}

/// Checks a face against the counts of positions, texture coordinates and normals before it.
fn check_face(corners: &str, counts: [u64; 3]) -> Result<Layout, &'static str> {
    let mut layout = None;
    let mut corner_count = 0;
    for corner in corners.split_whitespace() {
        let mut indices = corner.split('/');
        let mut given = [false; 3];
        for (attribute, count) in counts.into_iter().enumerate() {
            let index = indices.next().unwrap_or("");
            // Some exporters number attributes that they never write, or put 0 for "none".
            if attribute > 0 && (index.is_empty() || index == "0" || count == 0) {
                continue;
            }
            resolve(index, count)?;
            given[attribute] = true;
        }
        let [_, uvs, normals] = given;
        let own = Layout::Faces { uvs, normals };
        if *layout.get_or_insert(own) != own {
            return Err("only some corners of a face have texture coordinates or normals");
        }
        corner_count += 1;
    }
    layout
        .filter(|_| corner_count >= 3)
        .ok_or("a face has fewer than three corners")
}
