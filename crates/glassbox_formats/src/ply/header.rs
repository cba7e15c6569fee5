//! The lines before `end_header`, tidied one by one for the parser's strict grammar.

use ply_rs_bw::{
    parser::Parser,
    ply::{DefaultElement, ElementDef, Encoding},
};

use crate::{error::FormatError, text::BYTE_ORDER_MARK};

pub(super) struct Header {
    pub encoding: Encoding,
    pub elements: Vec<ElementDef>,
    /// The files that `comment TextureFile` names, in order.
    pub textures: Vec<String>,
    pub line_count: usize,
}

impl Header {
    /// Also gives the bytes that follow it.
    pub(super) fn read(file: &[u8]) -> Result<(Self, &[u8]), FormatError> {
        let mut rest = (file.strip_prefix(BYTE_ORDER_MARK.as_bytes())).unwrap_or(file);
        let ending = match rest.trim_ascii_start() {
            [b'p', b'l', b'y', b'\r', next, ..] if !next.is_ascii_whitespace() => b'\r',
            [b'p', b'l', b'y', ..] | [b'P', b'L', b'Y', ..] => b'\n',
            _ => {
                return Err(FormatError::NotThisFormat(
                    "PLY: it does not start with `ply`",
                ));
            }
        };

        let mut plain = String::from("ply\n");
        let mut textures = Vec::new();
        let mut element_count = 0;
        let mut line_count = 0;
        for (line, bytes) in (1..).zip(rest.split_inclusive(|&byte| byte == ending)) {
            rest = &rest[bytes.len()..];
            let text = String::from_utf8_lossy(bytes);
            let words: Vec<_> = text.split_whitespace().collect();
            let tidy = match words[..] {
                ["end_header"] => {
                    line_count = line;
                    break;
                }
                ["comment", key, _, ..] if key.eq_ignore_ascii_case("TextureFile") => {
                    textures.extend(text.split_once(key).map(|(_, name)| name.trim().to_owned()));
                    continue;
                }
                ["format", encoding, ..] => format!("format {encoding} 1.0"),
                ["element", name, count] => {
                    element_count += 1;
                    format!("element {} {count}", identifier(name, line))
                }
                ["property", ref kind @ .., name] => {
                    format!("property {} {}", kind.join(" "), identifier(name, line))
                }
                ["format" | "element" | "property", ..] => text.to_string(),
                // Comments, with or without their keyword.
                _ => continue,
            };
            let parsed = Parser::<DefaultElement>::new().read_header_line(&tidy);
            let fault = "the header is malformed";
            parsed.map_err(|_| FormatError::Line { line, fault })?;
            plain.extend([&tidy, "\n"]);
        }
        if line_count == 0 {
            return Err(FormatError::CutOff("its header".into()));
        }

        plain += "end_header\n";
        let invalid = |fault: &str| FormatError::InvalidPly(format!("its header {fault}"));
        let header = (Parser::<DefaultElement>::new().read_ply_header(&mut plain.as_bytes()))
            .map_err(|_| invalid("lacks its format, an element or a usable count"))?;
        // The parser keeps one of two that share a name, and would then misread every row.
        let elements: Vec<_> = header.elements.into_values().collect();
        let properties = elements.iter().map(|element| element.properties.len());
        if elements.len() != element_count
            || properties.sum::<usize>() != plain.matches("\nproperty ").count()
        {
            return Err(invalid("gives two elements or properties one name"));
        }
        let header = Self {
            encoding: header.encoding,
            elements,
            textures,
            line_count,
        };
        Ok((header, rest))
    }
}

/// Scanners name their own fields freely. None with an odd name is one that is drawn.
fn identifier(name: &str, line: usize) -> String {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && (name.chars()).all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    match is_plain {
        true => name.to_ascii_lowercase(),
        false => format!("_{line}"),
    }
}
