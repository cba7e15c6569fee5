use bevy::prelude::*;

/// Settings of the present stage, which stores the finished picture for the display.
///
/// They act on all that the camera draws, after tone mapping and before UI. V-sync is the
/// [`Window`]'s `present_mode`.
#[derive(Component, Reflect, Debug, Default, Clone, PartialEq)]
#[reflect(Component, Default)]
pub struct Present {
    /// The bits of a pixel.
    pub format: ColorFormat,
    /// If not empty, each pixel becomes the nearest of these, by distance in sRGB. The first 256 count.
    pub palette: Vec<Srgba>,
    /// How the error of rounding to the format or the palette is spread.
    pub dither: Dither,
    /// The app waits, so as to draw no more frames a second than this. At least 1.
    pub frame_rate_cap: Option<u32>,
}

impl Present {
    /// The most colours of a palette that are used.
    pub const MAX_PALETTE: usize = 256;
}

/// The bits of a pixel. All but `Float` hold sRGB.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ColorFormat {
    /// 8 bits each for red, green, blue and alpha: the camera's picture as it is.
    #[default]
    Rgba32,
    /// 8 bits each for red, green and blue, and opaque.
    Rgb24,
    /// 5 bits each for red, green and blue, and 1 for alpha.
    Rgb16,
    /// A 16-bit float to a channel, linear and past 1. It gives the camera Bevy's `Hdr`.
    Float,
}

/// How rounding error is spread.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Dither {
    /// It is not, and gradients show bands.
    #[default]
    None,
    /// By Bayer's 4 x 4 pattern of thresholds.
    Ordered,
    /// By a threshold that is random for each pixel, and the same in every frame.
    Noise,
}
