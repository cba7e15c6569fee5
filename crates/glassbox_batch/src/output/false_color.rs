//! Pictures of data, in ramps that colour-blind readers can follow. Empty pixels are black.

use bevy::math::{Vec2, Vec3};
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
    along(grid, CIVIDIS, |distance| {
        (distance != 0.0).then(|| f64::from(1.0 - (distance - nearest) / range))
    })
}

/// Steps of the golden ratio put neighbouring numbers far apart on the ramp.
pub fn ids(grid: &Grid<i32>) -> RgbaImage {
    let golden_ratio = (1.0 + 5.0_f64.sqrt()) / 2.0;
    along(grid, VIRIDIS, |id| {
        (id != NO_ID).then(|| ((f64::from(id) + 1.0) * golden_ratio).fract())
    })
}

/// From dark blue at 1 to yellow at the highest count in the picture.
pub fn counts(grid: &Grid<i32>) -> RgbaImage {
    let highest = grid.values.iter().copied().fold(2, i32::max);
    along(grid, PLASMA, |count| {
        (count > 0).then(|| f64::from(count - 1) / f64::from(highest - 1))
    })
}

/// x, y and z from -1 to 1 as red, green and blue from 0 to 255, as in a normal map.
pub fn normals(grid: &Grid<Vec3>) -> RgbaImage {
    paint(grid, |normal| {
        (normal != Vec3::ZERO).then(|| bytes(0.5 * normal + 0.5))
    })
}

/// u and v from 0 to 1 as red and green. Beyond that they repeat, as a texture does.
pub fn uvs(grid: &Grid<Vec2>) -> RgbaImage {
    paint(grid, |uv| Some(bytes(uv.fract_gl().extend(0.0))))
}

fn bytes(color: Vec3) -> [u8; 3] {
    (255.0 * color).round().to_array().map(|byte| byte as u8)
}

fn along<T: Copy>(grid: &Grid<T>, ramp: Gradient, place: impl Fn(T) -> Option<f64>) -> RgbaImage {
    paint(grid, |value| {
        Some(ramp.eval_continuous(place(value)?).into_array())
    })
}

fn paint<T: Copy>(grid: &Grid<T>, color: impl Fn(T) -> Option<[u8; 3]>) -> RgbaImage {
    let mut picture = RgbaImage::new(grid.size.x, grid.size.y);
    for (pixel, &value) in picture.pixels_mut().zip(&*grid.values) {
        let [r, g, b] = color(value).unwrap_or_default();
        *pixel = Rgba([r, g, b, u8::MAX]);
    }
    picture
}
