use crate::{
    palette::{BLUE, GREY, ORANGE, RAMP, YELLOW, srgb},
    probe::{COUNTS, NOTHING, VISIBILITY},
};
use bevy::prelude::*;
use glassbox_render::internals::Probing;

/// What a [`Picture`](super::Picture) shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Look {
    /// Each triangle in a colour of its own.
    Triangles,
    /// Grey surfaces, the edges of triangles, and a dot on each vertex.
    Vertices,
    /// Triangles that cross a plane of the clip volume, against whole ones.
    Clipped,
    /// Front faces against back faces.
    Facing,
    /// Triangles drawn by compute against those drawn by hardware.
    Rasterizer,
    /// How many pixels each triangle covers.
    TriangleSize,
    /// How many fragments each sample got.
    Overdraw,
    /// The three perspective-correct weights as red, green and blue.
    Barycentrics,
    /// The interpolated normal in the world, with x, y and z as red, green and blue.
    Normals,
    /// The interpolated UV as red and green, repeating.
    Uv,
    /// The interpolated vertex colour.
    VertexColors,
    /// The mip level that the base colour texture calls for.
    MipLevel,
    /// How far affine weights are from perspective-correct ones.
    AffineError,
    /// Distance along the view axis, from the nearest sample to the farthest.
    Depth,
    /// The number in the depth buffer, from 0 to 1.
    RawDepth,
    /// Samples where another triangle is too near the winner for the depth buffer to be sure.
    ZFighting,
    /// The colour target after the main pass.
    Shaded,
    /// The colour target after post-processing and the present stage: what the window shows.
    Presented,
    /// One channel of [`Self::Presented`] in grey: 0 to 3 for red, green, blue and alpha.
    Channel(u8),
}

impl Look {
    /// What the false colours mean; empty where there are none. The shader is given these colours.
    pub fn legend(self) -> &'static [(Srgba, &'static str)] {
        match self {
            Self::Vertices => &[(GREY, "surface"), (BLUE, "edge"), (YELLOW, "vertex")],
            Self::Clipped => &[(GREY, "whole"), (ORANGE, "cut by the clip volume")],
            Self::Facing => &[(BLUE, "front face"), (ORANGE, "back face")],
            Self::Rasterizer => &[(BLUE, "compute"), (ORANGE, "hardware")],
            Self::Barycentrics => &[
                (Srgba::RED, "first corner"),
                (Srgba::GREEN, "second corner"),
                (Srgba::BLUE, "third corner"),
            ],
            Self::Depth => {
                const {
                    &[
                        (srgb(250, 245, 225), "nearest"),
                        (srgb(24, 40, 84), "farthest"),
                    ]
                }
            }
            Self::TriangleSize => {
                const {
                    &[
                        (RAMP[3], "1 pixel or less"),
                        (RAMP[2], "16"),
                        (RAMP[1], "256"),
                        (RAMP[0], "4,096 or more"),
                    ]
                }
            }
            Self::Overdraw => {
                const {
                    &[
                        (RAMP[0], "1 fragment"),
                        (RAMP[1], "2"),
                        (RAMP[2], "4"),
                        (RAMP[3], "8 or more"),
                    ]
                }
            }
            Self::MipLevel => {
                const {
                    &[
                        (RAMP[0], "level 0"),
                        (RAMP[1], "2"),
                        (RAMP[2], "4"),
                        (RAMP[3], "6 or more"),
                        (GREY, "no texture"),
                    ]
                }
            }
            Self::AffineError => {
                const {
                    &[
                        (RAMP[0], "none"),
                        (RAMP[1], "1%"),
                        (RAMP[2], "4%"),
                        (RAMP[3], "16% or more"),
                    ]
                }
            }
            Self::Normals => &[(Srgba::RED, "x"), (Srgba::GREEN, "y"), (Srgba::BLUE, "z")],
            Self::Uv => &[(Srgba::RED, "u"), (Srgba::GREEN, "v")],
            Self::RawDepth | Self::Channel(_) => &[(Srgba::BLACK, "0"), (Srgba::WHITE, "1")],
            Self::ZFighting => &[(GREY, "clear winner"), (ORANGE, "too close to call")],
            Self::Triangles | Self::VertexColors | Self::Shaded | Self::Presented => &[],
        }
    }

    /// The shader definition of a look that is painted from the visibility buffer.
    pub(super) fn shader_def(self) -> Option<&'static str> {
        Some(match self {
            Self::Triangles => "LOOK_TRIANGLES",
            Self::Vertices => "LOOK_VERTICES",
            Self::Clipped => "LOOK_CLIPPED",
            Self::Facing => "LOOK_FACING",
            Self::Rasterizer => "LOOK_RASTERIZER",
            Self::TriangleSize => "LOOK_TRIANGLE_SIZE",
            Self::Overdraw => "LOOK_OVERDRAW",
            Self::Barycentrics => "LOOK_BARYCENTRICS",
            Self::Normals => "LOOK_NORMALS",
            Self::Uv => "LOOK_UV",
            Self::VertexColors => "LOOK_VERTEX_COLORS",
            Self::MipLevel => "LOOK_MIP_LEVEL",
            Self::AffineError => "LOOK_AFFINE_ERROR",
            Self::Depth => "LOOK_DEPTH",
            Self::RawDepth => "LOOK_RAW_DEPTH",
            Self::ZFighting => "LOOK_Z_FIGHTING",
            Self::Shaded | Self::Presented | Self::Channel(_) => return None,
        })
    }

    pub(super) fn needs(self) -> Probing {
        match self {
            Self::ZFighting => Probing {
                fights: true,
                ..COUNTS
            },
            // The depth picture takes its range from the summary.
            Self::Overdraw | Self::Depth => COUNTS,
            Self::Shaded | Self::Presented | Self::Channel(_) => NOTHING,
            _ => VISIBILITY,
        }
    }

    pub(super) fn moment(self) -> Moment {
        match self {
            Self::Presented | Self::Channel(_) => Moment::Presented,
            _ => Moment::Shaded,
        }
    }
}

/// When in a frame a look is painted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    /// After the main pass.
    Shaded,
    /// After the present stage.
    Presented,
}
