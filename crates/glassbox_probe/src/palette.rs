//! False colours, from Okabe and Ito's palette, which colour-blind readers can tell apart.

use bevy::prelude::*;

pub(crate) const fn srgb(red: u8, green: u8, blue: u8) -> Srgba {
    Srgba::rgb(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
    )
}

pub(crate) const BLUE: Srgba = srgb(86, 180, 233);
pub(crate) const ORANGE: Srgba = srgb(230, 159, 0);
pub(crate) const YELLOW: Srgba = srgb(240, 228, 66);
pub(crate) const GREEN: Srgba = srgb(0, 158, 115);
pub(crate) const PURPLE: Srgba = srgb(204, 121, 167);
pub(crate) const GREY: Srgba = srgb(140, 146, 158);

/// From little to much, rising in lightness.
pub(crate) const RAMP: [Srgba; 4] = [
    srgb(58, 48, 122),
    srgb(40, 122, 160),
    srgb(84, 196, 122),
    srgb(250, 230, 70),
];

/// Where nothing is drawn.
pub(crate) const BACKGROUND: LinearRgba = LinearRgba::rgb(0.008, 0.009, 0.012);

/// The colours of a legend as a shader is given them: linear, and black past the last.
pub(crate) type ShaderLegend = [Vec4; 5];

pub(crate) fn shader_legend(legend: &[(Srgba, &str)]) -> ShaderLegend {
    std::array::from_fn(|index| {
        legend
            .get(index)
            .map_or(Vec4::ZERO, |&(color, _)| LinearRgba::from(color).to_vec4())
    })
}
