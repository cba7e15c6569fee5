//! Orders points along the Morton curve, which keeps neighbours together.

use bevy::math::Vec3A;

const BITS_PER_AXIS: u32 = 10;

/// The indices of `points`, in the curve's order. A radix sort, so linear in time.
pub(crate) fn morton_order(points: &[Vec3A]) -> Vec<u32> {
    let min = points.iter().copied().fold(Vec3A::MAX, Vec3A::min);
    let max = points.iter().copied().fold(Vec3A::MIN, Vec3A::max);
    let last_cell = (1 << BITS_PER_AXIS) - 1;
    let scale = (last_cell + 1) as f32 / (max - min).max_element();

    let mut keyed: Vec<(u32, u32)> = (points.iter().zip(0..))
        .map(|(&point, index)| {
            let cell = ((point - min) * scale).as_uvec3().to_array();
            let [x, y, z] = cell.map(|coordinate| spread(coordinate.min(last_cell)));
            (x | y << 1 | z << 2, index)
        })
        .collect();
    radsort::sort_by_key(&mut keyed, |&(key, _)| key);
    keyed.into_iter().map(|(_, index)| index).collect()
}

/// Moves bit `n` of a ten-bit number to bit `3n`.
fn spread(value: u32) -> u32 {
    (0..BITS_PER_AXIS).fold(0, |spread, bit| spread | (value >> bit & 1) << (3 * bit))
}
