//! When two pictures count as the same.

use image::RgbaImage;

/// Two pictures are the same from this [`agreement`] up.
pub const SAME: f64 = 0.99;

/// The share of drawn pixels that are within 4 of 255 in every channel. The background is
/// transparent. NaN if neither picture shows anything.
pub fn agreement(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let drawn = || (a.pixels().zip(b.pixels())).filter(|(a, b)| a[3] != 0 || b[3] != 0);
    let same = drawn().filter(|(a, b)| (0..4).all(|channel| a[channel].abs_diff(b[channel]) <= 4));
    same.count() as f64 / drawn().count() as f64
}
