//! How close two surfaces can be before the depth buffer holds the same number for both.

use bevy::math::{DMat4, DVec4, Mat4};
use glassbox_render::{DepthDirection, DepthFormat};

/// How a camera turns distance along its view axis into z / w.
#[derive(Clone, Copy)]
pub struct DepthCurve(DMat4);

impl DepthCurve {
    /// From a projection in Bevy's convention.
    pub fn new(clip_from_view: Mat4) -> Self {
        Self(clip_from_view.as_dmat4())
    }

    fn clip(self, distance: f64) -> DVec4 {
        self.0 * DVec4::new(0.0, 0.0, -distance, 1.0)
    }

    /// At which z / w is `depth`: 1 gives the near plane, and 0 the far one, which may be infinite.
    pub fn distance(self, depth: f64) -> f64 {
        let (at_eye, rate) = (self.0.w_axis, -self.0.z_axis);
        let closing = depth * rate.w - rate.z;
        match closing {
            0.0 => f64::INFINITY,
            _ => (at_eye.z - depth * at_eye.w) / closing,
        }
    }

    /// In scene units: one step of the stored number, over how fast z / w changes at `distance`.
    pub fn step(self, distance: f64, format: DepthFormat, direction: DepthDirection) -> f64 {
        let (clip, rate) = (self.clip(distance), -self.0.z_axis);
        let slope = (rate.z * clip.w - clip.z * rate.w) / (clip.w * clip.w);
        let depth = clip.z / clip.w;
        // z / w is itself a float, so no format is finer than that is.
        let stored = match (format.steps(), direction) {
            (Some(steps), _) => 1.0 / f64::from(steps),
            (None, DepthDirection::Reversed) => 0.0,
            (None, DepthDirection::Forward) => float_step(1.0 - depth),
        };
        stored.max(float_step(depth)) / slope.abs()
    }
}

/// From `value` to the next `f32` below it.
fn float_step(value: f64) -> f64 {
    let value = value as f32;
    f64::from(value - value.next_down())
}

#[cfg(test)]
mod tests {
    use super::*;
    use DepthDirection::*;

    fn infinite(near: f32) -> DepthCurve {
        DepthCurve::new(Mat4::perspective_infinite_reverse_rh(1.0, 1.0, near))
    }

    fn assert_close(value: f64, expected: f64) {
        assert!((value / expected - 1.0).abs() < 1e-5, "{value}, {expected}");
    }

    /// z / w is n / d, whose slope is n / d².
    #[test]
    fn equal_steps_grow_with_the_square_of_distance() {
        for (distance, direction) in [(1.0, Reversed), (100.0, Forward)] {
            let step = infinite(0.5).step(distance, DepthFormat::Bits(16), direction);
            assert_close(step, distance * distance / 0.5 / 65_535.0);
        }
    }

    /// At a distance of 768, z / w is between 2⁻¹⁰ and 2⁻⁹, and 1 minus that between ½ and 1.
    #[test]
    fn a_float_gains_only_when_it_is_reversed() {
        let step = |direction| infinite(1.0).step(768.0, DepthFormat::Float, direction);
        assert_close(step(Reversed), 768.0 * 768.0 * (-33.0_f64).exp2());
        assert_close(step(Forward), 768.0 * 768.0 * (-24.0_f64).exp2());
    }

    #[test]
    fn an_orthographic_camera_has_the_same_step_everywhere() {
        let curve = DepthCurve::new(Mat4::orthographic_rh(-1.0, 1.0, -1.0, 1.0, 258.0, 2.0));
        for distance in [3.0, 200.0] {
            assert_close(
                curve.step(distance, DepthFormat::Bits(8), Reversed),
                256.0 / 255.0,
            );
        }
        assert_close(curve.distance(1.0), 2.0);
        assert_close(curve.distance(0.0), 258.0);
    }

    #[test]
    fn bevys_perspective_has_no_far_plane() {
        let planes = [1.0, 0.0].map(|depth| infinite(0.25).distance(depth));
        assert_eq!(planes, [0.25, f64::INFINITY]);
    }
}
