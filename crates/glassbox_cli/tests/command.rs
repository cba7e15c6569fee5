//! Runs the real command on tiny models, and checks its output against values from geometry.

mod bad_input;
mod batch;
mod files;
mod library;
#[cfg(target_os = "linux")]
mod linux;
mod pixel;
mod render;
mod settings;
mod side_files;
mod stats;
mod support;
mod trace;
mod why;
