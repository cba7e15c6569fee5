//! Numbers as text.

pub use glassbox_diagnosis::thousands;

/// Stands in for a number that is not known.
pub const UNKNOWN: &str = "–";

/// About seven characters, and never `0` for what is only small.
pub fn entry(value: f32) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        0.001..100.0 => format!("{value:.3}"),
        100.0..1e3 => format!("{value:.2}"),
        1e3..1e4 => format!("{value:.1}"),
        1e4..1e6 => format!("{value:.0}"),
        _ => format!("{value:.1e}"),
    }
}

/// An [`entry`] for each, with spaces between.
pub fn entries(values: &[f32]) -> String {
    let entries: Vec<_> = values.iter().copied().map(entry).collect();
    entries.join(" ")
}

/// For running text: three or four figures, and no trailing zeros.
pub fn brief(value: f32) -> String {
    let decimals = match value.abs() {
        0.0 => return "0".to_owned(),
        f32::INFINITY => return if value > 0.0 { "∞" } else { "-∞" }.to_owned(),
        0.001..1.0 => 3,
        1.0..100.0 => 2,
        100.0..1e4 => 1,
        1e4..1e7 => return format!("{value:.0}"),
        _ => return format!("{value:.1e}"),
    };
    let text = format!("{value:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// As `(1, 0.5, -2)`.
pub fn tuple(values: &[f32]) -> String {
    let values: Vec<_> = denoised(values).into_iter().map(brief).collect();
    format!("({})", values.join(", "))
}

/// With 0 for what is only rounding beside the largest, such as the cosine of a right angle.
pub fn denoised(values: &[f32]) -> Vec<f32> {
    let largest = values.iter().fold(0.0, |most, it| it.abs().max(most));
    let is_noise = |value: f32| value.abs() < 2e-7 * largest.min(1.0);
    let kept = |&value: &f32| if is_noise(value) { 0.0 } else { value };
    values.iter().map(kept).collect()
}

/// With every digit that tells it from the next float, since a depth test may turn on the last.
pub fn exact(depth: f32) -> String {
    match depth.abs() {
        0.0 | 0.001..1e6 => format!("{depth}"),
        _ => format!("{depth:e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_stay_short_and_keep_their_magnitude() {
        let shown = [-0.0, 2.5, 341.333, -1920.0, 0.000_02, 3e9, f32::NAN].map(entry);
        let expected = ["0", "2.500", "341.33", "-1920.0", "2.0e-5", "3.0e9", "NaN"];
        assert_eq!(shown, expected);
    }

    #[test]
    fn a_tuple_drops_zeros_and_rounding_but_not_what_is_only_small() {
        let cosine = std::f32::consts::FRAC_PI_2.cos();
        assert_eq!(tuple(&[100.0, -0.5, cosine]), "(100, -0.5, 0)");
        assert_eq!(tuple(&[2e-9, 1e-9]), "(2.0e-9, 1.0e-9)");
    }

    #[test]
    fn neighbouring_depths_are_written_differently() {
        for depth in [0.999_999_f32, 0.02, 3e-7] {
            assert_ne!(exact(depth), exact(depth.next_up()));
        }
    }
}
