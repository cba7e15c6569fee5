//! A frame's clusters go through the rasterizer in rounds. A round is few enough of them for one
//! dispatch, and for queues that hold every triangle in it, so that nothing can overflow.

use bevy::render::render_resource::ShaderType;

/// The most workgroups along one side of a dispatch, on any adapter.
pub const MAX_GROUPS: u32 = 65_535;

/// The round that a link is drawn in.
pub(crate) fn round_of(link: u32) -> u32 {
    link / MAX_GROUPS
}

/// Which clusters a pass draws, as far as occlusion goes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    All,
    /// Those that showed when they were last tested.
    Guessed,
    /// The others that the depth pyramid does not hide.
    Tested,
    /// None: those that it hides are counted.
    OnlyCounted,
}

/// `Round` in `rounds.wgsl`.
#[derive(ShaderType, Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct RoundUniform {
    pub first_link: u32,
    pub link_count: u32,
    /// 0 on the first of the two passes that adapters without 64-bit atomics make.
    pub writes_ids: u32,
    /// 0 where the same triangles are counted in another pass or band.
    pub counts_triangles: u32,
    /// The most triangles that any round has.
    pub capacity: u32,
    /// A [`Phase`].
    pub phase: u32,
}

impl RoundUniform {
    /// The rounds of one pass over `links`, otherwise like this one.
    pub fn over(self, links: u32) -> impl Iterator<Item = Self> {
        (0..links)
            .step_by(MAX_GROUPS as usize)
            .map(move |first_link| Self {
                first_link,
                link_count: (links - first_link).min(MAX_GROUPS),
                ..self
            })
    }
}
