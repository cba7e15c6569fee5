//! One frame as each renderer drew it, and where the two differ.

use bevy::math::{Rect, UVec2, Vec2};
use image::{GrayImage, Luma, RgbaImage};

/// Of 255. Two right renderers differ by this much, through rounding alone.
pub const TOLERANCE: u8 = 4;

pub struct Comparison {
    pub glassbox: RgbaImage,
    pub bevy: RgbaImage,
    /// At each pixel, the largest of the differences in red, green and blue.
    pub difference: GrayImage,
    /// How many pixels differ by more than [`TOLERANCE`].
    pub differing: u64,
    pub largest: u8,
}

impl Comparison {
    /// `None` for pictures of two sizes.
    pub fn new(glassbox: RgbaImage, bevy: RgbaImage) -> Option<Self> {
        if glassbox.dimensions() != bevy.dimensions() {
            return None;
        }
        let difference = GrayImage::from_fn(bevy.width(), bevy.height(), |x, y| {
            let (ours, theirs) = (glassbox[(x, y)], bevy[(x, y)]);
            let channels = (0..3).map(|channel| ours[channel].abs_diff(theirs[channel]));
            Luma([channels.fold(0, u8::max)])
        });
        Some(Self {
            differing: difference.iter().filter(|by| **by > TOLERANCE).count() as u64,
            largest: difference.iter().copied().fold(0, u8::max),
            glassbox,
            bevy,
            difference,
        })
    }

    pub fn size(&self) -> UVec2 {
        self.bevy.dimensions().into()
    }

    /// Divides `region` into `cells`, and gives each the pixels under it: always at least one.
    pub fn footprints(
        &self,
        region: Rect,
        cells: UVec2,
    ) -> impl Iterator<Item = impl Iterator<Item = (u32, u32)>> {
        let (size, step) = (self.size(), region.size() / cells.as_vec2());
        let corner = move |cell: Vec2| (region.min + step * cell).as_uvec2();
        let all = (0..cells.y).flat_map(move |y| (0..cells.x).map(move |x| UVec2::new(x, y)));
        all.map(move |cell| {
            let min = corner(cell.as_vec2()).min(size - 1);
            let max = corner(cell.as_vec2() + 1.0).clamp(min + 1, size);
            (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| (x, y)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::Rgba;

    #[test]
    fn only_differences_past_the_tolerance_count() {
        let bevy = RgbaImage::from_pixel(3, 1, Rgba([100, 100, 100, 255]));
        let mut glassbox = bevy.clone();
        glassbox[(1, 0)] = Rgba([104, 96, 100, 255]);
        glassbox[(2, 0)] = Rgba([100, 101, 70, 255]);
        let comparison = Comparison::new(glassbox, bevy.clone()).unwrap();

        assert_eq!(*comparison.difference, [0, 4, 30]);
        assert_eq!((comparison.differing, comparison.largest), (1, 30));
        assert!(Comparison::new(RgbaImage::new(1, 3), bevy).is_none());
    }

    #[test]
    fn a_reduced_picture_loses_no_pixel_and_an_enlarged_one_has_no_gap() {
        let comparison = Comparison::new(RgbaImage::new(16, 9), RgbaImage::new(16, 9)).unwrap();
        let whole = Rect::new(0.0, 0.0, 16.0, 9.0);
        let mut seen: Vec<_> = (comparison.footprints(whole, UVec2::new(7, 4)))
            .flatten()
            .collect();
        seen.sort();
        seen.dedup();
        assert_eq!(seen.len(), 16 * 9);

        let mut enlarged = comparison.footprints(whole, UVec2::new(50, 31));
        assert!(enlarged.all(|pixels| pixels.count() == 1));
    }
}
