use bevy::prelude::*;
use crate::palette::{BLUE, GREY, ORANGE, YELLOW, srgb};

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
            _ => &[],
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
            Self::Barycentrics => "LOOK_BARYCENTRICS",
            Self::Depth => "LOOK_DEPTH",
            _ => return None,
        })
    }
}
