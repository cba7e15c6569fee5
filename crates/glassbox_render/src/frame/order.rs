use bevy::prelude::*;

/// `STRIP` in `view.wgsl`.
pub(super) const STRIP: u32 = 4;

/// Where the samples of a band lie in its buffers: in strips of four rows, column by column.
#[derive(Debug, Clone, Copy)]
pub struct SampleOrder {
    pub(super) pixels: URect,
    pub(super) samples: u32,
}

impl SampleOrder {
    /// How many samples the buffers have room for. The last strip may not be full.
    pub fn capacity(self) -> u64 {
        let rows = self.pixels.height().next_multiple_of(STRIP);
        u64::from(rows) * u64::from(self.pixels.width() * self.samples)
    }

    /// Each pixel, row by row, with the place of its first sample. Its others follow.
    pub fn pixels(self) -> impl Iterator<Item = (UVec2, usize)> {
        let Self { pixels, samples } = self;
        (0..pixels.height()).flat_map(move |y| {
            let first = (y - y % STRIP) * pixels.width() + y % STRIP;
            (0..pixels.width()).map(move |x| {
                let place = (first + x * STRIP) * samples;
                (pixels.min + uvec2(x, y), place as usize)
            })
        })
    }
}
