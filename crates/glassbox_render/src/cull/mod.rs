//! The cull stage. Its kernels are in `cull.wgsl`, its tests in `bounds.wgsl`, and `raster` runs
//! them in each of its rounds.

pub(crate) mod boxes;
pub(crate) mod occlusion;
pub(crate) mod settings;
