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
