//! Plumbing that every pass shares.

mod bindings;
mod buffer;
mod compiler;
mod shaders;

pub use bindings::Bindings;
pub use buffer::ResizingBuffer;
pub(crate) use compiler::Patience;
pub use compiler::{Compiler, NotReady};
pub(crate) use shaders::Shaders;
pub use shaders::shader_defs;
