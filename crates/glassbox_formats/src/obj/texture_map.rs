//! The arguments of `map_Kd`: options, then a file name that may hold spaces.

use bevy::math::{Affine2, Vec2};

use crate::text::first_word;

#[derive(Debug, PartialEq)]
pub(super) struct TextureMap {
    pub file: String,
    /// In Bevy's texture coordinates.
    pub uv_transform: Affine2,
}

impl TextureMap {
    pub(super) fn parse(mut arguments: &str) -> Self {
        let (mut scale, mut offset) = ([1.0; 2], [0.0; 2]);
        loop {
            let (option, rest) = first_word(arguments);
            arguments = match option {
                "-s" => read_numbers(rest, &mut scale),
                "-o" => read_numbers(rest, &mut offset),
                "-t" | "-mm" | "-bm" | "-boost" | "-texres" => read_numbers(rest, &mut []),
                "-blendu" | "-blendv" | "-cc" | "-clamp" | "-imfchan" | "-type" => {
                    first_word(rest).1
                }
                _ => break,
            };
        }
        // MTL's v runs upwards and Bevy's downwards: 1 - (s (1 - v) + o) = s v + (1 - s - o).
        let offset = Vec2::new(offset[0], 1.0 - scale[1] - offset[1]);
        Self {
            file: arguments.to_owned(),
            uv_transform: Affine2::from_scale_angle_translation(scale.into(), 0.0, offset),
        }
    }
}

/// Skips up to three leading numbers, keeps as many as `numbers` holds, and returns what follows.
fn read_numbers<'a>(mut text: &'a str, numbers: &mut [f32]) -> &'a str {
    for index in 0..3 {
        let (word, rest) = first_word(text);
        let Some(number) = word.parse().ok().filter(|number: &f32| number.is_finite()) else {
            break;
        };
        if let Some(slot) = numbers.get_mut(index) {
            *slot = number;
        }
        text = rest;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_name_keeps_its_spaces() {
        let map = TextureMap::parse("2 old  bricks.png");
        assert_eq!(map.file, "2 old  bricks.png");
        assert_eq!(map.uv_transform, Affine2::IDENTITY);
    }

    #[test]
    fn scale_and_offset_apply_before_the_flip() {
        let map = TextureMap::parse("-clamp off -s 2 3 1 -o 0.5 0.25 -bm 1 old bricks.png");
        assert_eq!(map.file, "old bricks.png");
        // The file's (1, 1) goes to (2.5, 3.25); flipped, (1, 0) goes to (2.5, -2.25).
        assert_eq!(
            map.uv_transform.transform_point2(Vec2::X),
            Vec2::new(2.5, -2.25)
        );
    }
}
