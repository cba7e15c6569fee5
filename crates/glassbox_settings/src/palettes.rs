//! Palettes for [`Present::palette`](glassbox_render::Present::palette).

use bevy::color::Srgba;

/// Every palette here, with its name.
pub const ALL: &[(&str, &[Srgba])] = &[
    ("Black and white", &BLACK_AND_WHITE),
    ("Four greys", &FOUR_GREYS),
    ("Handheld greens", &HANDHELD_GREENS),
    ("CGA", &CGA),
    ("6 x 6 x 6", &COLOR_CUBE),
];

/// One bit to a pixel.
pub const BLACK_AND_WHITE: [Srgba; 2] = colors([0x000000, 0xFFFFFF]);

/// Equal steps from black to white.
pub const FOUR_GREYS: [Srgba; 4] = colors([0x000000, 0x555555, 0xAAAAAA, 0xFFFFFF]);

/// The shades of an early handheld's liquid-crystal screen.
pub const HANDHELD_GREENS: [Srgba; 4] = colors([0x0F380F, 0x306230, 0x8BAC0F, 0x9BBC0F]);

/// The 16 colours of IBM's Color Graphics Adapter, in its own order.
pub const CGA: [Srgba; 16] = colors([
    0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA, 0x555555,
    0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
]);

/// Every mix of six equal steps of red, green and blue. Blue changes fastest.
pub const COLOR_CUBE: [Srgba; 216] = {
    let mut codes = [0; 216];
    let mut i = 0;
    while i < 216 {
        codes[i as usize] = 0x33 * (((i / 36) << 16) | ((i / 6 % 6) << 8) | (i % 6));
        i += 1;
    }
    colors(codes)
};

const fn colors<const N: usize>(codes: [u32; N]) -> [Srgba; N] {
    let mut colors = [Srgba::BLACK; N];
    let mut i = 0;
    while i < N {
        let [_, r, g, b] = codes[i].to_be_bytes();
        colors[i] = Srgba::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0);
        i += 1;
    }
    colors
}
