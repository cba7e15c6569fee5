//! Plumbing that every pass shares.

mod bindings;
mod buffer;
mod compiler;
pub(crate) mod library;
mod pipeline;
pub mod unused_target;
mod variant;

pub use bindings::{Bindings, Gpu, Slot};
pub use buffer::ResizingBuffer;
pub(crate) use compiler::Pipelines;
pub use compiler::{Compiler, NotReady};
pub use pipeline::{DepthUse, Drawing, Entry, FULL_SCREEN, Kernel, begin_pass};
pub use variant::{Features, GROUP_SIZE, Variant};
