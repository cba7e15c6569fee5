//! Tours in the real viewer.

mod files;
mod making;
mod playing;
