//! How far along the chain of spaces the morph is.

use glassbox_spaces::Space;

/// 0 is model space and [`Progress::END`] is window space; each whole number is a space.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Progress(pub f32);

impl From<Space> for Progress {
    fn from(space: Space) -> Self {
        Self(f32::from(space as u8))
    }
}

impl Progress {
    pub const END: f32 = (Space::ALL.len() - 1) as f32;

    pub fn nearest(self) -> Space {
        Space::ALL[self.0.round().clamp(0.0, Self::END) as usize]
    }

    /// The spaces before and after.
    pub fn between(self) -> (Space, Space) {
        let before = self.0.clamp(0.0, Self::END - 1.0) as usize;
        (Space::ALL[before], Space::ALL[before + 1])
    }

    /// How much of the step that ends in `space` is done, eased so that no stop is a jolt.
    pub fn towards(self, space: Space) -> f64 {
        let done = f64::from(self.0 - Self::from(space).0 + 1.0).clamp(0.0, 1.0);
        done * done * (3.0 - 2.0 * done)
    }

    /// 1 up to NDC, falling to 0 as the scene is pressed flat.
    pub fn depth_left(self) -> f32 {
        1.0 - self.towards(Space::Screen) as f32
    }

    /// 1 at a stop, falling to 0 half-way to the next.
    pub fn closeness(self) -> f32 {
        1.0 - 2.0 * (self.0 - self.0.round()).abs()
    }
}
