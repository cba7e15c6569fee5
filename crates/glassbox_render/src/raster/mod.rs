//! The raster stage: fills a visibility buffer with the nearest triangle's id and depth at each sample.
//!
//! Read `grid.wgsl` and `coverage.wgsl` first. `setup.wgsl` sends each triangle to `clusters.wgsl`,
//! `tiles.wgsl` or `hardware.wgsl`.

pub(crate) mod counter;
pub(crate) mod pass;
pub(crate) mod pipelines;
pub(crate) mod queues;
pub(crate) mod rounds;
pub(crate) mod settings;

/// Instances are culled in one dispatch.
pub(crate) const MAX_DRAWS: usize = (rounds::MAX_GROUPS * crate::gpu::GROUP_SIZE) as usize;
