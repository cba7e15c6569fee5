use bevy::prelude::*;
use glassbox_render::{
    ColorFormat, CullFaces, DepthDirection, DepthFormat, Dither, Interpolation, Shading,
    TextureFilter,
};

use crate::Settings;

/// A whole pipeline under one name.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// The defaults, which give Bevy's own picture.
    #[default]
    Bevy,
    /// The pipeline as a first course in graphics describes it.
    Textbook,
    /// A games console of the mid-1990s.
    Console,
}

impl Preset {
    /// Every preset, in the order of a menu.
    pub const ALL: [Self; 3] = [Self::Bevy, Self::Textbook, Self::Console];

    /// One word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bevy => "Bevy",
            Self::Textbook => "Textbook",
            Self::Console => "Console",
        }
    }

    /// One sentence that says what it sets.
    pub fn description(self) -> &'static str {
        match self {
            Self::Bevy => "Bevy's own picture: every stage at its default.",
            Self::Textbook => {
                "The classic pipeline: back faces culled, one sample to a pixel, a 24-bit depth \
                 buffer with 0 at the near plane, and Lambert's law."
            }
            Self::Console => {
                "A mid-1990s console: 240 rows, corners snapped to whole pixels, affine unfiltered \
                 textures, Gouraud shading and dithered 15-bit colour."
            }
        }
    }

    /// The settings of every stage.
    pub fn settings(self) -> Settings {
        let mut settings = Settings::default();
        match self {
            Self::Bevy => {}
            Self::Textbook => {
                settings.cull.faces = CullFaces::Back;
                settings.depth.format = DepthFormat::Bits(24);
                settings.depth.direction = DepthDirection::Forward;
                settings.shading = Shading::Lambert;
                settings.msaa = Msaa::Off;
            }
            Self::Console => {
                settings.raster.rows = Some(240);
                settings.raster.subpixel_bits = 0;
                settings.interpolate.mode = Interpolation::Affine;
                settings.interpolate.filter = TextureFilter::Nearest;
                settings.shading = Shading::Gouraud;
                settings.present.format = ColorFormat::Rgb16;
                settings.present.dither = Dither::Ordered;
                settings.msaa = Msaa::Off;
            }
        }
        settings
    }
}
