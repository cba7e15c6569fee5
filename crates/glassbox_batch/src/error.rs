//! What can go wrong.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use glassbox_headless::HeadlessError;

/// Why a picture was not made. Each displays as one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// A model or a camera file cannot be read or drawn.
    #[error("{}: {cause}", path.display())]
    Input {
        /// As it was given.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A file cannot be written. If there was an old one, it is as it was.
    #[error("cannot write {}: {cause}", path.display())]
    Output {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// What was asked for cannot be done, for this reason.
    #[error("{0}")]
    Impossible(String),
    /// The app could not start or draw.
    #[error(transparent)]
    Headless(#[from] HeadlessError),
}

impl BatchError {
    pub(crate) fn input(path: &Path, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self::Input {
            path: path.to_owned(),
            cause: cause.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }

    pub(crate) fn output(path: &Path, cause: io::Error) -> Self {
        let path = path.to_owned();
        Self::Output { path, cause }
    }
}

pub(crate) type Result<T, E = BatchError> = std::result::Result<T, E>;
