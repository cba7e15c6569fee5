//! What settings files share with other RON files, such as tours: a version, errors that name
//! their line, and writing whole or not at all.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Read, Write},
    ops::RangeInclusive,
    path::Path,
};

use ron::extensions::Extensions;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::FileError;

/// A kind of file.
#[derive(Debug, Clone, Copy)]
pub struct Kind {
    /// For messages, in the plural.
    pub name: &'static str,
    /// Anything larger is refused.
    pub max_bytes: usize,
}

impl Kind {
    /// Reads no more of a huge file than it takes to refuse it.
    pub fn read_text(self, path: &Path) -> Result<String, FileError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(self.max_bytes as u64 + 1).read_to_end(&mut bytes))
            .map_err(FileError::new)?;
        self.check_size(bytes.len())?;
        String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            FileError::at(line_after(valid), "this is not UTF-8 text")
        })
    }

    /// The text without a byte order mark or carriage returns, unless it is empty or too large.
    pub fn tidy(self, ron: &str) -> Result<String, FileError> {
        self.check_size(ron.len())?;
        let ron = ron.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if ron.trim().is_empty() {
            return Err(FileError::new("it is empty"));
        }
        Ok(ron)
    }

    fn check_size(self, bytes: usize) -> Result<(), FileError> {
        if bytes > self.max_bytes {
            let cause = format!("{} can be at most {} KiB", self.name, self.max_bytes / 1024);
            return Err(FileError::new(cause));
        }
        Ok(())
    }
}

/// Parses `ron`, which begins on `first_line` of its file. `Some` may be left out.
pub fn parse<'a, T: Deserialize<'a>>(ron: &'a str, first_line: usize) -> Result<T, FileError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    (options.from_str(ron))
        .map_err(|error| FileError::at(first_line + error.span.end.line - 1, error.code))
}

/// The line, from 1, of what comes after `text`.
pub(crate) fn line_after(text: &[u8]) -> usize {
    text.split(|&byte| byte == b'\n').count()
}

/// How a draft's name starts. A killed run may leave one behind.
pub const DRAFT_PREFIX: &str = ".glassbox-";

/// Writes a draft beside the file, and renames it over the file.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_whole_with(path, |mut draft| draft.write_all(contents.as_ref()))
}

/// As [`write_whole`], with a draft that `fill` writes.
pub fn write_whole_with(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    // Replaces what a link points to, and not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // `create_new` gives ordinary permissions, where a temporary file's would be private.
    let draft = (tempfile::Builder::new().prefix(DRAFT_PREFIX))
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        // The rename would take the place of a device or a socket.
        if !old.is_file() && !old.is_dir() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if old.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// Reads a `T`, and refuses it unless it is what is `expected`. A value is checked as it is parsed,
/// so that the parser knows its line.
pub fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de> + Display>(
    from: D,
    is_valid: impl Fn(&T) -> bool,
    expected: impl Display,
) -> Result<T, D::Error> {
    let value = T::deserialize(from)?;
    if !is_valid(&value) {
        let cause = format!("expected {expected}, found {value}");
        return Err(Error::custom(cause));
    }
    Ok(value)
}

/// Reads a number, and refuses it outside `range`.
pub fn within<'de, D: Deserializer<'de>, T: Deserialize<'de> + Display + PartialOrd>(
    from: D,
    range: RangeInclusive<T>,
) -> Result<T, D::Error> {
    let expected = format!("a number from {} to {}", range.start(), range.end());
    checked(from, |number| range.contains(number), expected)
}

/// Reads a file's version, and refuses one after `NEWEST`.
pub fn version<'de, D: Deserializer<'de>, const NEWEST: u32>(
    from: D,
) -> Result<Option<u32>, D::Error> {
    match checked(from, |&version| version >= 1, "a version of 1 or more")? {
        version if version <= NEWEST => Ok(Some(version)),
        newer => Err(Error::custom(format!(
            "version {newer} needs a newer Glassbox: this one reads version {NEWEST}"
        ))),
    }
}

/// A number that is refused if it is infinite or NaN.
#[derive(Serialize, Debug, Default, Clone, Copy, PartialEq)]
#[serde(transparent)]
pub struct Finite(pub f32);

impl<'de> Deserialize<'de> for Finite {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        checked(from, |number: &f32| number.is_finite(), "a finite number").map(Self)
    }
}
