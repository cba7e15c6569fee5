//! The interpolate stage. `interpolate.wgsl` is called by whatever shades a pixel.

pub(crate) mod settings;
