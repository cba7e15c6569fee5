use bevy::prelude::*;

/// Settings of the depth stage, which decides what each sample shows.
#[derive(Component, Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[reflect(Component, Default)]
pub struct Depth {
    /// Which fragment wins. Of two that store the same value, it is the one submitted later.
    pub test: DepthTest,
    /// What the buffer holds for each sample.
    pub format: DepthFormat,
    /// Which end of the range is the near plane.
    pub direction: DepthDirection,
}

/// Which of a sample's fragments is kept.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum DepthTest {
    /// The one nearest the eye.
    #[default]
    Nearest,
    /// The one farthest from it.
    Farthest,
    /// The one submitted last.
    Off,
}

/// The precision of the depth buffer.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum DepthFormat {
    /// A 32-bit float, whose steps are finest near 0.
    #[default]
    Float,
    /// Equal steps, counted in this many bits: 1 to 24.
    Bits(u8),
}

/// Which way stored depth runs.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum DepthDirection {
    /// 1 at the near plane, falling towards 0, as in Bevy.
    #[default]
    Reversed,
    /// 0 at the near plane, rising towards 1.
    Forward,
}

impl DepthFormat {
    /// The most that [`Self::Bits`] can be: a float holds no more exactly.
    pub const MAX_BITS: u8 = 24;

    /// The number of equal steps from 0 to 1. `None` for a float.
    pub fn steps(self) -> Option<u32> {
        match self {
            Self::Float => None,
            Self::Bits(bits) => Some((1 << bits.clamp(1, Self::MAX_BITS)) - 1),
        }
    }
}
