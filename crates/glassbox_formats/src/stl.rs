//! STL, as text or binary. Its normals are one to a facet and often wrong, so they are made anew.

use std::io::Cursor;

use bevy::{math::DVec3, platform::collections::HashMap, prelude::*};

use crate::{
    error::FormatError,
    loader::Load,
    normals::bits,
    origin::{measured_from, read_precisely},
    parts::{Part, Parts},
    surface::{Primitives, Surface},
    text,
};

/// 80 free bytes, and the number of facets.
const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;

pub(crate) fn read(load: &mut Load<'_, '_>, file: &[u8]) -> Result<Parts, FormatError> {
    // Many binary files start with `solid` too. But their counts and numbers hold zero bytes.
    let is_binary = file.iter().take(1024).any(|&byte| byte == 0);
    let binary = is_binary.then(|| plain_binary(load, file)).transpose()?;
    read_precisely(|origin| {
        let mut parts = match &binary {
            Some(plain) => vec![read_binary(plain, origin)?],
            None => read_text(&String::from_utf8_lossy(file), origin)?,
        };
        parts.retain(|part| !part.surface.positions.is_empty());
        match parts.is_empty() {
            true => Err(FormatError::NothingToDraw),
            false => Ok(parts),
        }
    })
}

/// The file with its count checked, and a blank header that stl_io cannot take for text.
fn plain_binary(load: &mut Load<'_, '_>, file: &[u8]) -> Result<Vec<u8>, FormatError> {
    let Some(([.., a, b, c, d], facets)) = file.split_first_chunk::<HEADER_BYTES>() else {
        return Err(FormatError::CutOff("its header".into()));
    };
    let held = u32::try_from(facets.len() / FACET_BYTES).unwrap_or(u32::MAX);
    let count = match u32::from_le_bytes([*a, *b, *c, *d]) {
        // Writers that cannot seek leave the count at 0.
        0 if facets.len().is_multiple_of(FACET_BYTES) => held,
        count => count,
    };
    if count > held {
        return Err(FormatError::BrokenPromise {
            promise: format!("{count} triangles of {FACET_BYTES} bytes"),
            bytes: facets.len(),
        });
    }
    if count < held {
        let surplus = facets.len() - count as usize * FACET_BYTES;
        load.warn(format!(
            "the {surplus} bytes after its {count} triangles are left out"
        ));
    }
    Ok([&[0; 80][..], &count.to_le_bytes(), facets].concat())
}

fn read_binary(plain: &[u8], origin: DVec3) -> Result<Part, FormatError> {
    let mut surface = parse(plain).map_err(|_| FormatError::NotThisFormat("STL"))?;
    for position in &mut surface.positions {
        *position -= origin.as_vec3();
    }
    Ok(Part {
        surface,
        ..default()
    })
}

/// Gives stl_io each solid by itself, in the one spelling that it reads.
fn read_text(file: &str, origin: DVec3) -> Result<Vec<Part>, FormatError> {
    let mut lines = text::lines(file)
        .filter(|(_, text)| !text.is_empty() && !text.starts_with('#'))
        .map(|(line, text)| {
            let (keyword, rest) = text::first_word(text);
            (line, keyword.to_ascii_lowercase(), rest)
        });
    let mut parts = Vec::new();
    while let Some((line, keyword, name)) = lines.next() {
        if keyword != "solid" {
            let fault = "`solid` was expected: this is not STL";
            return Err(FormatError::Line { line, fault });
        }
        let mut plain = String::from("solid \n");
        let mut facet_lines = Vec::new();
        loop {
            let cut_off = || FormatError::CutOff(format!("the solid that starts at line {line}"));
            let (line, keyword, rest) = lines.next().ok_or_else(cut_off)?;
            match keyword.as_str() {
                "endsolid" | "end" => break,
                "color" => {}
                "facet" => {
                    facet_lines.push(line);
                    plain += "facet normal 0 0 0\n";
                }
                "vertex" => plain.extend(["vertex ", &measured_from(origin, rest), "\n"]),
                _ => plain.extend([&keyword, " ", &rest.to_ascii_lowercase(), "\n"]),
            }
        }
        plain += "endsolid\n";
        let surface = parse(plain.as_bytes()).map_err(|facet| FormatError::Line {
            line: *(facet_lines.get(facet).or(facet_lines.last())).unwrap_or(&line),
            fault: "the facet that starts here is malformed",
        })?;
        parts.push(Part {
            name: (!name.is_empty()).then(|| name.to_owned()),
            appearance: None,
            surface,
        });
    }
    Ok(parts)
}

/// Joins corners at one place into one vertex. The error is the number of the bad facet.
fn parse(plain: &[u8]) -> Result<Surface, usize> {
    let mut plain = Cursor::new(plain);
    let mut positions = Vec::new();
    let mut vertex_at = HashMap::new();
    let mut triangles = Vec::new();
    for facet in stl_io::create_stl_reader(&mut plain).or(Err(0_usize))? {
        let corners = facet.or(Err(triangles.len()))?.vertices;
        triangles.push(corners.map(|corner| {
            let position = Vec3::from_array(corner.0);
            *vertex_at.entry(bits(position)).or_insert_with(|| {
                positions.push(position);
                positions.len() as u32 - 1
            })
        }));
    }
    Ok(Surface {
        positions,
        primitives: Primitives::Triangles(triangles),
        ..default()
    })
}
