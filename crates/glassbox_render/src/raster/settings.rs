use bevy::prelude::*;

/// Settings of the raster stage, which finds the samples that each triangle covers.
///
/// The number of samples in a pixel is the camera's [`Msaa`].
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct Raster {
    /// Who turns triangles into fragments. All three draw the same picture.
    pub rasterizer: Rasterizer,
}

/// Who turns triangles into fragments.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rasterizer {
    /// Small triangles in compute, large ones in hardware.
    #[default]
    Auto,
    /// Glassbox's compute shaders, for triangles of any size.
    Compute,
    /// The GPU's fixed-function rasterizer.
    Hardware,
}
