use crate::Answer;
use std::time::Duration;

/// How long the GPU took over each part of one camera's frame.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct PassTimes {
    /// In the order in which they ran. Empty if the adapter has no timestamps.
    pub passes: Vec<(Pass, Duration)>,
}

impl Answer for PassTimes {
    type Question = ();
}

/// A part of a camera's frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pass {
    /// The stages from assembly to raster, which run as one.
    Rasterize,
    /// Handing depth to Bevy, and the prepasses.
    Depth,
    /// Interpolation and shading.
    Shade,
    /// The meshes that are left to Bevy, the sky and gizmos.
    Bevy,
    /// Post-processing and the present stage.
    Present,
}
