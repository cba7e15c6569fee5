use bevy::prelude::*;
use thiserror::Error;

/// Settings of the raster stage, which finds the samples that each triangle covers.
///
/// The number of samples in a pixel is the camera's [`Msaa`].
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct Raster {
    /// Who turns triangles into fragments. All three draw the same picture.
    pub rasterizer: Rasterizer,
    /// Who owns a sample that lies exactly on an edge.
    pub fill_rule: FillRule,
    /// Corners are snapped to `1 / 2^subpixel_bits` of a pixel: from 0, whole pixels, to 8.
    pub subpixel_bits: u8,
    /// Draw with this many rows of pixels, and enlarge the result to the viewport. More rows than
    /// the viewport has are the same as `None`.
    pub rows: Option<u32>,
    /// Whether triangles are filled, outlined or dotted.
    pub mode: RasterMode,
}

impl Default for Raster {
    fn default() -> Self {
        Self {
            rasterizer: default(),
            fill_rule: default(),
            subpixel_bits: Self::MAX_SUBPIXEL_BITS,
            rows: None,
            mode: default(),
        }
    }
}

impl Raster {
    /// What GPUs have, and the default.
    pub const MAX_SUBPIXEL_BITS: u8 = 8;

    /// Why the fixed-function rasterizer cannot honour these settings, if it cannot.
    ///
    /// Compute then draws every triangle, whichever [`Rasterizer`] is chosen; with
    /// [`Rasterizer::Hardware`] the reason is also logged.
    pub fn beyond_hardware(&self) -> Option<BeyondHardware> {
        [
            (self.mode != RasterMode::Fill, BeyondHardware::Mode),
            (
                self.fill_rule != FillRule::TopLeft,
                BeyondHardware::FillRule,
            ),
            (
                self.subpixel_bits < Self::MAX_SUBPIXEL_BITS,
                BeyondHardware::SubpixelBits,
            ),
        ]
        .into_iter()
        .find_map(|(applies, reason)| applies.then_some(reason))
    }

    /// The size in pixels of the grid that a viewport of `size` is drawn on.
    pub fn grid_size(&self, size: UVec2) -> UVec2 {
        match self.rows {
            Some(rows) if rows < size.y => {
                let columns = f64::from(size.x) * f64::from(rows) / f64::from(size.y);
                UVec2::new(columns.round() as u32, rows).max(UVec2::ONE)
            }
            _ => size,
        }
    }
}

/// Who turns triangles into fragments.
///
/// Points and lines are always drawn in compute, as fixed-function ones have no width.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rasterizer {
    /// Small triangles in compute, large ones in hardware.
    #[default]
    Auto,
    /// Glassbox's compute shaders, for triangles of any size.
    Compute,
    /// The GPU's fixed-function rasterizer.
    Hardware,
}

/// Who owns a sample that lies exactly on the edge between two triangles.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// The triangle whose top or left edge it is: exactly one of the two.
    #[default]
    TopLeft,
    /// Both, so that it is drawn twice.
    Both,
    /// Neither, which leaves cracks.
    Neither,
}

/// What is drawn of a triangle.
#[derive(Reflect, Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RasterMode {
    /// Its inside.
    #[default]
    Fill,
    /// Its three edges, as wide as the entity's [`LineWidth`](crate::LineWidth).
    Line,
    /// Its three corners, with the entity's [`PointRadius`](crate::PointRadius).
    Point,
}

/// A [`Raster`] setting that only compute can honour.
#[derive(Error, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BeyondHardware {
    /// A fill rule other than top-left.
    #[error("the fixed-function rasterizer has the top-left rule built in")]
    FillRule,
    /// Fewer than 8 sub-pixel bits.
    #[error("the fixed-function rasterizer snaps to its own sub-pixel grid")]
    SubpixelBits,
    /// Line or point mode.
    #[error("the fixed-function rasterizer draws no wide lines or round points")]
    Mode,
}
