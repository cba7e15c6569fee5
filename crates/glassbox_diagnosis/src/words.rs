//! Numbers and names as a sentence wants them.

use bevy::prelude::*;

/// "4,210".
pub fn thousands(number: u64) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// "1 pixel", "4,210 pixels".
pub fn count(number: u32, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", thousands(number.into()))
}

/// Three significant digits, or all that come before the point.
pub fn number(value: f32) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if !(1e-4..1e9).contains(&value.abs()) {
        return format!("{value:.1e}");
    }
    let places = (2.0 - value.abs().log10().floor()).max(0.0) as usize;
    let text = format!("{value:.places$}");
    match places {
        0 => text,
        _ => text.trim_end_matches('0').trim_end_matches('.').into(),
    }
}

/// Of another entity, within a sentence.
pub fn name(world: &World, entity: Entity) -> String {
    match world.get::<Name>(entity) {
        Some(name) => format!("'{name}'"),
        None => format!("entity {entity}"),
    }
}

/// What a fix would reveal, as a sentence to append. Empty if it would reveal nothing.
pub fn would_cover(condition: &str, pixels: u32) -> String {
    match pixels {
        0 => String::new(),
        _ => format!(" {condition} it would cover {}.", count(pixels, "pixel")),
    }
}

/// An error's report on one line, with no full stop.
pub fn one_line(message: impl ToString) -> String {
    let words = message.to_string();
    let line = Vec::from_iter(words.split_whitespace()).join(" ");
    line.trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_commas_and_plurals() {
        let counts = [1, 0, 999, 1000, 4_210, 1_234_567].map(|number| count(number, "pixel"));
        let expected = [
            "1 pixel",
            "0 pixels",
            "999 pixels",
            "1,000 pixels",
            "4,210 pixels",
            "1,234,567 pixels",
        ];
        assert_eq!(counts, expected);
    }

    #[test]
    fn numbers_keep_three_digits() {
        let numbers = [0.0, 0.05, 0.001234, 5.0, 12.345, -2000.0, 1e-7, f32::NAN].map(number);
        assert_eq!(
            numbers,
            [
                "0", "0.05", "0.00123", "5", "12.3", "-2000", "1.0e-7", "NaN"
            ]
        );
    }
}
