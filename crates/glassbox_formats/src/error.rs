//! Why a file is refused.

/// One line, with no file name: Bevy's asset error adds that.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FormatError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("no loader makes a scene from this kind of file")]
    UnknownFormat,
    #[error("the file is empty")]
    Empty,
    #[error("it is a Git LFS pointer, not the model: run `git lfs pull`")]
    LfsPointer,
    #[error("it is UTF-16 text: save it as UTF-8")]
    Utf16,
    #[error("it is not {0}")]
    NotThisFormat(&'static str),
    #[error("it holds nothing to draw")]
    NothingToDraw,
    #[error("it is cut off in {0}")]
    CutOff(String),
    #[error("it is cut off or corrupt: its header promises {promise}, but {bytes} bytes follow")]
    BrokenPromise { promise: String, bytes: usize },
    #[error("line {line}: {fault}")]
    Line { line: usize, fault: &'static str },
    #[error("a vertex holds a number that is NaN, infinite or too large")]
    NotFinite,
    #[error("a mesh needs a buffer of {bytes} bytes, and this GPU's largest is {limit}")]
    MeshTooLarge { bytes: u64, limit: u64 },
    #[error(transparent)]
    Obj(#[from] tobj::LoadError),
    #[error("invalid PLY: {0}")]
    InvalidPly(String),
    #[error("invalid glTF: {0}")]
    InvalidGltf(String),
    #[error("it needs {0}, which Bevy's glTF loader cannot read")]
    Unsupported(String),
    #[error("{file}: {cause}")]
    SideFile { file: String, cause: String },
}

impl FormatError {
    /// A plainer cause, if `file` is one of the things that are often found under a model's name.
    pub(crate) fn or_plainer(self, file: &[u8]) -> Self {
        match file {
            [] => Self::Empty,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self::Utf16,
            _ if file.starts_with(b"version https://git-lfs") => Self::LfsPointer,
            _ => self,
        }
    }
}
