//! Where a pixel's samples lie: the standard patterns of Vulkan, Metal and Direct3D.

use bevy::prelude::*;

/// In pixels, from the pixel's top left corner. `grid.wgsl` has the patterns of 1 and 4.
pub(crate) fn sample_offsets(samples: u32) -> Vec<Vec2> {
    let sixteenths: &[[u8; 2]] = match samples {
        2 => &[[12, 12], [4, 4]],
        4 => &[[6, 2], [14, 6], [2, 10], [10, 14]],
        8 => &[
            [9, 5],
            [7, 11],
            [13, 9],
            [5, 3],
            [3, 13],
            [1, 7],
            [11, 15],
            [15, 1],
        ],
        _ => &[[8, 8]],
    };
    Vec::from_iter((sixteenths.iter()).map(|at| Vec2::from(at.map(f32::from)) / 16.0))
}
