use super::settings::ProgramError;
pub(crate) enum Kind { Vertex, Fragment }
pub(crate) fn compile(_: &str, _: Kind) -> Result<String, ProgramError> { todo!() }
