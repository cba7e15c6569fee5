//! The vertex stage. `vertex.wgsl` is called by every pass that needs a vertex.

pub(crate) mod poses;
pub(crate) mod transforms;

/// Where the matrices or the poses of two frames are in the heap.
#[derive(Clone, Copy)]
pub(crate) struct FrameAddresses {
    pub current: u32,
    /// The same as `current`, unless a view needs motion vectors.
    pub previous: u32,
}
