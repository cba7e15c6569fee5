//! The cull stage. Its kernels are in `cull.wgsl`, and `raster` runs them in each of its rounds.

pub(crate) mod settings;
