//! The vertex stage. `vertex.wgsl` is called by every pass that needs a vertex.

pub(crate) mod poses;
pub(crate) mod transforms;
