//! One colour in the usual notations, and as the bits that a frame buffer holds.

use bevy::{color::Hsva, prelude::*};
use glassbox_render::ColorFormat;

/// A colour as a display gets it: sRGB from 0 to 1, with NaN as 0.
#[derive(Clone, Copy)]
pub struct Displayed(Vec4);

impl Displayed {
    pub fn of(color: LinearRgba) -> Self {
        let in_range = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        Self(Srgba::from(color).to_vec4().map(in_range))
    }

    /// Red, green, blue and alpha from 0 to 255.
    pub fn bytes(self) -> [u8; 4] {
        self.0.to_array().map(|value| level(value, 8) as u8)
    }

    pub fn hex(self) -> String {
        self.rounded().to_hex()
    }

    /// Hue in degrees; saturation and value in per cent.
    pub fn hsv(self) -> [u16; 3] {
        let hsv = Hsva::from(self.rounded());
        [
            hsv.hue.round() as u16 % 360,
            percent(hsv.saturation),
            percent(hsv.value),
        ]
    }

    /// In per cent, by the plain formula, with no printer's profile.
    pub fn cmyk(self) -> [u16; 4] {
        let rgb = self.rounded().to_vec3();
        let brightest = rgb.max_element();
        let inks = (brightest - rgb) / brightest.max(f32::MIN_POSITIVE);
        inks.extend(1.0 - brightest).to_array().map(percent)
    }

    /// So that the other notations agree with the bytes, and a grey has no hue.
    fn rounded(self) -> Srgba {
        let [r, g, b, _] = self.bytes();
        Srgba::rgb_u8(r, g, b)
    }
}

/// One channel of a stored pixel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field {
    pub value: u16,
    pub bits: usize,
}

impl Field {
    /// A half float has a gap after its sign and after its exponent.
    pub fn binary(self) -> String {
        let digits = format!("{:01$b}", self.value, self.bits);
        match self.bits {
            16 => format!("{} {} {}", &digits[..1], &digits[1..6], &digits[6..]),
            _ => digits,
        }
    }
}

/// Red, green, blue, and alpha if `format` has it.
pub fn fields(color: LinearRgba, format: ColorFormat) -> Vec<Field> {
    let widths: &[usize] = match format {
        ColorFormat::Rgb16 => &[5, 5, 5, 1],
        ColorFormat::Rgb24 => &[8; 3],
        ColorFormat::Rgba32 => &[8; 4],
        ColorFormat::Float => &[16; 4],
    };
    let (linear, displayed) = (color.to_vec4(), Displayed::of(color).0);
    let field = |(channel, &bits): (usize, &usize)| Field {
        value: match format {
            ColorFormat::Float => half_float(linear[channel]),
            _ => level(displayed[channel], bits),
        },
        bits,
    };
    widths.iter().enumerate().map(field).collect()
}

/// All the fields in a row, red first, in hexadecimal.
pub fn packed(fields: &[Field]) -> String {
    let word = (fields.iter()).fold(0, |word, field| word << field.bits | u64::from(field.value));
    let digits = fields.iter().map(|field| field.bits).sum::<usize>() / 4;
    format!("0x{word:0digits$X}")
}

fn level(value: f32, bits: usize) -> u16 {
    (value * ((1 << bits) - 1) as f32).round() as u16
}

fn percent(share: f32) -> u16 {
    (share * 100.0).round() as u16
}

/// The nearest IEEE 754 half float.
fn half_float(value: f32) -> u16 {
    const INFINITY: u32 = 0x7c00;
    if value.is_nan() {
        return 0x7e00;
    }
    let size = value.abs().min(65_536.0);
    let exponent = ((size.to_bits() >> 23) as i32 - 127).max(-14);
    // 1,024 steps stand for the leading 1. They carry into the exponent, whose bias is 15.
    let steps = (size * 2_f32.powi(10 - exponent)).round_ties_even() as u32;
    let magnitude = ((exponent + 14) as u32 * 1024 + steps).min(INFINITY);
    u16::from(value.is_sign_negative()) << 15 | magnitude as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    fn srgb(r: u8, g: u8, b: u8) -> LinearRgba {
        Srgba::rgb_u8(r, g, b).into()
    }

    #[test]
    fn a_steel_blue_in_every_notation() {
        // 0.2, 0.4 and 0.8: the hue is 240 - 60 (0.4 - 0.2) / (0.8 - 0.2).
        let color = Displayed::of(srgb(51, 102, 204));
        assert_eq!(color.bytes(), [51, 102, 204, 255]);
        assert_eq!(color.hex(), "#3366CC");
        assert_eq!(color.hsv(), [220, 75, 80]);
        assert_eq!(color.cmyk(), [75, 50, 0, 20]);
    }

    #[test]
    fn half_the_light_is_not_half_the_byte() {
        // 1.055 * 0.5^(1 / 2.4) - 0.055 = 0.7354.
        let grey = Displayed::of(LinearRgba::rgb(0.5, 0.5, 0.5));
        assert_eq!((grey.bytes()[0], grey.hsv()), (188, [0, 0, 74]));
    }

    #[test]
    fn black_and_colours_out_of_range_have_numbers() {
        let black = Displayed::of(LinearRgba::BLACK);
        assert_eq!((black.hsv(), black.cmyk()), ([0; 3], [0, 0, 0, 100]));
        let wild = Displayed::of(LinearRgba::rgb(f32::INFINITY, f32::NAN, -1.0));
        assert_eq!(wild.hex(), "#FF0000");
    }

    #[test]
    fn whole_number_formats_pack_red_first() {
        let color = srgb(51, 102, 204);
        // 31 times 0.2, 0.4 and 0.8 round to 6, 12 and 25.
        let small = fields(color, ColorFormat::Rgb16);
        let binary: Vec<_> = small.iter().map(|field| field.binary()).collect();
        assert_eq!(binary, ["00110", "01100", "11001", "1"]);
        assert_eq!(packed(&small), "0x3333");
        assert_eq!(packed(&fields(color, ColorFormat::Rgb24)), "0x3366CC");
        assert_eq!(packed(&fields(color, ColorFormat::Rgba32)), "0x3366CCFF");
    }

    #[test]
    fn floats_are_linear_and_go_past_one() {
        let stored = fields(LinearRgba::rgb(0.0, 0.5, 3.0), ColorFormat::Float);
        assert_eq!(packed(&stored), "0x0000380042003C00");
        assert_eq!(stored[2].binary(), "0 10000 1000000000");
    }

    #[test]
    fn half_floats_round_to_even_and_keep_their_extremes() {
        let ulp = 2_f32.powi(-10);
        for (value, bits) in [
            (-2.0, 0xc000),
            (1.0 / 3.0, 0x3555),
            (1.0 + 0.5 * ulp, 0x3c00),
            (1.0 + 1.5 * ulp, 0x3c02),
            (2.0 - 0.25 * ulp, 0x4000),
            (2_f32.powi(-24), 0x0001),
            (2_f32.powi(-14), 0x0400),
            (65_504.0, 0x7bff),
            (65_520.0, 0x7c00),
            (f32::NEG_INFINITY, 0xfc00),
            (f32::NAN, 0x7e00),
        ] {
            assert_eq!(half_float(value), bits, "{value}");
        }
    }
}
