//! A model of a display that reads out a buffer, row by row, while the GPU swaps in new frames.
//!
//! Time is counted in refreshes. In each, the beam crosses the screen and then rests.

pub const REFRESH_RATE: f32 = 60.0;
/// The share of a refresh in which the beam is on the screen. The rest is the vertical blank.
pub const SCANNING: f32 = 0.88;
/// When frame 0 is finished. The GPU is not in step with the display unless it is made to be.
const FIRST_FINISH: f32 = 0.4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScanOut {
    /// The frames a second that the GPU can draw.
    pub gpu_rate: f32,
    pub vsync: bool,
}

/// Rows that were read from one frame in one refresh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Band {
    /// From 0 at the top of the screen to 1 at the bottom.
    pub top: f32,
    pub bottom: f32,
    pub frame: i32,
    /// The beam has yet to replace these rows in this refresh.
    pub stale: bool,
}

impl ScanOut {
    /// Between two swaps. With two buffers, a GPU that waits for the blank can do nothing else.
    pub fn interval(self) -> f32 {
        match self.vsync {
            true => self.drawing().ceil(),
            false => self.drawing(),
        }
    }

    /// How long the GPU takes over a frame.
    pub fn drawing(self) -> f32 {
        REFRESH_RATE / self.gpu_rate
    }

    /// When `frame` becomes the one that the display reads.
    pub fn swap_time(self, frame: i32) -> f32 {
        let in_the_blank = (SCANNING - 1.0) / 2.0;
        let first = if self.vsync {
            in_the_blank
        } else {
            FIRST_FINISH
        };
        first + frame as f32 * self.interval()
    }

    pub fn frame_at(self, time: f32) -> i32 {
        ((time - self.swap_time(0)) / self.interval()).floor() as i32
    }

    /// The row that is being read, or `None` in the blank.
    pub fn beam(time: f32) -> Option<f32> {
        Some(time.rem_euclid(1.0) / SCANNING).filter(|row| *row < 1.0)
    }

    /// What is on the screen, from the top.
    pub fn bands(self, time: f32) -> Vec<Band> {
        let (refresh, beam) = (time.floor(), Self::beam(time).unwrap_or(1.0));
        let parts = [
            (refresh, 0.0, beam, false),
            (refresh - 1.0, beam, 1.0, true),
        ];
        let bands = parts.into_iter().flat_map(|(start, top, bottom, stale)| {
            let frame_of = |row: f32| self.frame_at(start + row * SCANNING);
            let first_row = move |frame| (self.swap_time(frame) - start) / SCANNING;
            (frame_of(top)..=frame_of(bottom)).map(move |frame| Band {
                top: first_row(frame).max(top),
                bottom: first_row(frame + 1).min(bottom),
                frame,
                stale,
            })
        });
        bands.filter(|band| band.top < band.bottom).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The screen when the beam has just finished this refresh.
    fn finished(gpu_rate: f32, vsync: bool, refresh: u8) -> Vec<Band> {
        ScanOut { gpu_rate, vsync }.bands(f32::from(refresh) + 0.95)
    }

    #[test]
    fn with_vsync_no_refresh_is_torn() {
        for rate in [20.0, 45.0, 60.0, 97.0, 240.0] {
            for refresh in 0..30 {
                assert_eq!(finished(rate, true, refresh).len(), 1, "{rate} {refresh}");
            }
        }
    }

    #[test]
    fn without_it_each_swap_tears_at_the_beam() {
        // At twice the display's rate, swaps come 0.4 and 0.9 of the way through a refresh. The
        // second falls in the blank.
        let [above, below] = finished(120.0, false, 3)[..] else {
            panic!("not torn once");
        };
        assert_eq!((above.frame, below.frame), (5, 6));
        assert!((above.bottom - 0.4 / SCANNING).abs() < 1e-5);
    }

    #[test]
    fn with_vsync_a_late_frame_halves_the_rate() {
        let frames = [0, 1, 2, 3].map(|refresh| finished(59.0, true, refresh)[0].frame);
        assert_eq!(frames, [0, 0, 1, 1]);
    }

    #[test]
    fn the_bands_fill_the_screen_at_every_moment() {
        for (step, vsync) in (0..400).zip([false, true].into_iter().cycle()) {
            let gpu_rate = 20.0 + step as f32 / 2.0;
            let bands = ScanOut { gpu_rate, vsync }.bands(step as f32 * 0.037);
            let covered: f32 = bands.iter().map(|band| band.bottom - band.top).sum();
            assert!((covered - 1.0).abs() < 1e-4, "{bands:?}");
        }
    }
}
