use bevy::prelude::*;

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
    /// The three perspective-correct weights as red, green and blue.
    Barycentrics,
    /// Distance along the view axis, from the nearest sample to the farthest.
    Depth,
    /// The colour target after the main pass.
    Shaded,
    /// The colour target after post-processing: what the window shows.
    Presented,
}

const fn srgb(red: u8, green: u8, blue: u8) -> Srgba {
    Srgba::rgb(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
    )
}

// From Okabe and Ito's palette, which colour-blind readers can tell apart.
const BLUE: Srgba = srgb(86, 180, 233);
const ORANGE: Srgba = srgb(230, 159, 0);
const YELLOW: Srgba = srgb(240, 228, 66);
const GREY: Srgba = srgb(140, 146, 158);

impl Look {
    /// What the false colours mean; empty where there are none. The shader is given these colours.
    pub fn legend(self) -> &'static [(Srgba, &'static str)] {
        match self {
            Self::Triangles | Self::Shaded | Self::Presented => &[],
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
            Self::Shaded | Self::Presented => return None,
        })
    }
}
