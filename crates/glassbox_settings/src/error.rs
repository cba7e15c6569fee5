use std::{
    fmt,
    path::{Path, PathBuf},
};

use thiserror::Error;

/// Why a file could not be read or saved. It prints as one line:
/// `look.ron: line 4: expected a number from 0 to 8, found 9`.
#[derive(Error, Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The file, if the text was in one.
    pub file: Option<PathBuf>,
    /// From 1. `None` when no line is to blame, as for a file that cannot be opened.
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
}

impl FileError {
    /// With no file or line.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self {
            file: None,
            line: None,
            message: cause.to_string().replace(char::is_control, " "),
        }
    }

    /// On this line, from 1.
    pub fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line: Some(line),
            ..Self::new(cause)
        }
    }

    /// Names the file.
    pub fn in_file(self, file: &Path) -> Self {
        Self {
            file: Some(file.to_owned()),
            ..self
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(formatter, "{}: ", file.display())?;
        }
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&self.message)
    }
}
