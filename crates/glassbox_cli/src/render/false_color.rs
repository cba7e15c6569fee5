//! Pictures of data, in ramps that colour-blind readers can follow. Empty pixels are black.

use colorous::{CIVIDIS, Gradient, PLASMA, VIRIDIS};
use image::{Rgba, RgbaImage};

use super::layer::{Grid, NO_ID};

/// From yellow at the nearest surface in the picture to dark blue at the farthest.
pub fn depth(grid: &Grid<f32>) -> RgbaImage {
    let drawn = || {
        grid.values
            .iter()
            .copied()
            .filter(|&distance| distance != 0.0)
    };
    let nearest = drawn().fold(f32::INFINITY, f32::min);
    let farthest = drawn().fold(f32::NEG_INFINITY, f32::max);
    // The least range keeps rounding errors on a flat wall from filling the ramp.
    let range = (farthest - nearest).max(1e-3 * farthest.abs());
    paint(grid, CIVIDIS, |distance| {
        (distance != 0.0).then(|| f64::from(1.0 - (distance - nearest) / range))
    })
}

/// Steps of the golden ratio put neighbouring numbers far apart on the ramp.
pub fn ids(grid: &Grid<i32>) -> RgbaImage {
    let golden_ratio = (1.0 + 5.0_f64.sqrt()) / 2.0;
    paint(grid, VIRIDIS, |id| {
        (id != NO_ID).then(|| ((f64::from(id) + 1.0) * golden_ratio).fract())
    })
}

/// From dark blue at 1 to yellow at the highest count in the picture.
pub fn counts(grid: &Grid<i32>) -> RgbaImage {
    let highest = grid.values.iter().copied().fold(2, i32::max);
    paint(grid, PLASMA, |count| {
        (count > 0).then(|| f64::from(count - 1) / f64::from(highest - 1))
    })
}

fn paint<T: Copy>(grid: &Grid<T>, ramp: Gradient, place: impl Fn(T) -> Option<f64>) -> RgbaImage {
    let mut picture = RgbaImage::new(grid.size.x, grid.size.y);
    for (pixel, &value) in picture.pixels_mut().zip(&grid.values) {
        let [r, g, b] = place(value).map_or([0; 3], |t| ramp.eval_continuous(t).into_array());
        *pixel = Rgba([r, g, b, u8::MAX]);
    }
    picture
}
