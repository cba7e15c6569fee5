//! The clip stage. `clip.wgsl` is called by triangle setup and by the rasterizers.

pub(crate) mod settings;
