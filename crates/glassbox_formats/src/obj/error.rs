//! Why an OBJ file is refused.

/// One line, with no file name: Bevy's asset error adds that.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ObjError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("no loader makes a scene from this kind of file")]
    NotObj,
    #[error("no faces found: the file is empty, cut off or not OBJ")]
    NoFaces,
    #[error("line {line}: {fault}")]
    Statement { line: usize, fault: &'static str },
    #[error(transparent)]
    Parse(#[from] tobj::LoadError),
    #[error("a vertex holds a number that is NaN, infinite or too large")]
    NotFinite,
}
