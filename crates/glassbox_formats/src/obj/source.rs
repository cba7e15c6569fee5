//! Rewrites an OBJ file in the plain form that tobj reads correctly.

use std::collections::BTreeSet;

use super::{error::ObjError, statements::statements};

/// What tobj calls a mesh that the file has not named.
pub(super) const UNNAMED: &str = "unnamed_object";

pub(super) struct Source {
    /// The geometry, one statement to a line, after a single `mtllib` that stands for all of them.
    pub text: String,
    /// The arguments of each `mtllib`.
    pub libraries: Vec<String>,
    pub used_materials: BTreeSet<String>,
    pub has_lines_or_points: bool,
    /// For each line of `text`, the line of the file that it came from.
    pub file_lines: Vec<usize>,
}

/// Whether a face's corners have texture coordinates, and whether they have normals.
type Layout = [bool; 2];

impl Source {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, ObjError> {
        let text = String::from_utf8_lossy(bytes);
        let mut source = Self {
            text: String::with_capacity(text.len()),
            libraries: Vec::new(),
            used_materials: BTreeSet::new(),
            has_lines_or_points: false,
            file_lines: Vec::new(),
        };
        source.push(0, &["mtllib", "all"]);

        let has_colors = statements(&text).any(|statement| {
            statement.keyword == "v" && statement.arguments.split_whitespace().count() >= 6
        });
        let (mut positions, mut uvs, mut normals) = (0, 0, 0);
        let mut group = String::new();
        let mut last_layout = None;
        for statement in statements(&text) {
            let (line, keyword, arguments) =
                (statement.line, statement.keyword, &*statement.arguments);
            match keyword {
                "v" if has_colors => {
                    positions += 1;
                    // tobj needs a colour on every vertex or on none, and takes no alpha.
                    let mut words: Vec<_> = arguments.split_whitespace().take(6).collect();
                    if words.len() == 3 {
                        words.extend(["1"; 3]);
                    }
                    source.push(line, &["v", &words.join(" ")]);
                }
                "v" => {
                    positions += 1;
                    source.push(line, &["v", arguments]);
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
                    let layout = check_face(arguments, [positions, uvs, normals])
                        .map_err(|fault| ObjError::Statement { line, fault })?;
                    // tobj misaligns the attributes of a mesh whose faces do not all have them.
                    if last_layout
                        .replace(layout)
                        .is_some_and(|last| last != layout)
                    {
                        source.push(line, &["g", &group]);
                    }
                    source.push(line, &["f", arguments]);
                }
                "o" | "g" => {
                    arguments.clone_into(&mut group);
                    source.push(line, &["g", arguments]);
                }
                "usemtl" if arguments.is_empty() => source.push(line, &["usemtl", UNNAMED]),
                "usemtl" => {
                    source.used_materials.insert(arguments.to_owned());
                    source.push(line, &["usemtl", arguments]);
                }
                "mtllib" if !source.libraries.iter().any(|known| known == arguments) => {
                    source.libraries.push(arguments.to_owned());
                }
                // tobj would take a polyline for a face.
                "l" | "p" => source.has_lines_or_points = true,
                _ => {}
            }
        }
        if last_layout.is_none() {
            return Err(ObjError::NoFaces);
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
}

/// Checks a face against the counts of positions, texture coordinates and normals before it. tobj
/// would name no line, and its own arithmetic overflows on wild indices.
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
            let index: i64 = index
                .parse()
                .map_err(|_| "a face index is not a whole number")?;
            if !(1..=count).contains(&index.unsigned_abs()) {
                return Err("a face index is out of range");
            }
            given[attribute] = true;
        }
        let [_, uv, normal] = given;
        if *layout.get_or_insert([uv, normal]) != [uv, normal] {
            return Err("only some corners of a face have texture coordinates or normals");
        }
        corner_count += 1;
    }
    layout
        .filter(|_| corner_count >= 3)
        .ok_or("a face has fewer than three corners")
}
