/// A `u32` in an instrumented frame's counters. `cull/fate.wgsl` and `raster/counters.wgsl` have
/// the same numbers.
#[derive(Debug, Clone, Copy)]
pub enum Counter {
    /// Triangles wholly outside the clip volume.
    Outside,
    /// Triangles that face the culled way.
    BackFacing,
    /// Triangles with no area, or no sample in their bounding box.
    TooSmall,
    /// All other triangles.
    Rasterized,
    /// Rasterized triangles that cross a plane of the clip volume.
    Cut,
    /// Rasterized triangles that went to the fixed-function rasterizer.
    ByHardware,
    /// Instances dropped whole.
    InstancesCulled,
    /// Clusters dropped whole, not counting those of dropped instances.
    ClustersCulled,
    /// Clusters that the finished depth pyramid hides.
    ClustersOccluded,
}

impl Counter {
    /// How many there are.
    pub const COUNT: usize = Self::ClustersOccluded as usize + 1;
}
