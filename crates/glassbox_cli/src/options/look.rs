//! Stage settings, light and colour.

use std::path::PathBuf;

use anyhow::{Result, bail};
use bevy::prelude::*;
use bevy_glassbox::{
    batch::Look,
    prelude::*,
    settings::{Preset, Settings},
};
use clap::Args;

use super::{
    exit_with_conflict,
    values::{self, choice},
};

const PRESETS: [(&str, Preset); Preset::ALL.len()] = [
    ("bevy", Preset::Bevy),
    ("textbook", Preset::Textbook),
    ("console", Preset::Console),
];

const RASTERIZERS: [(&str, Rasterizer); 3] = [
    ("auto", Rasterizer::Auto),
    ("compute", Rasterizer::Compute),
    ("hardware", Rasterizer::Hardware),
];

const FACES: [(&str, CullFaces); 3] = [
    ("back", CullFaces::Back),
    ("front", CullFaces::Front),
    ("none", CullFaces::None),
];

const SHADINGS: [(&str, Shading); 6] = [
    ("pbr", Shading::Pbr),
    ("unlit", Shading::Unlit),
    ("flat", Shading::Flat),
    ("gouraud", Shading::Gouraud),
    ("lambert", Shading::Lambert),
    ("blinn-phong", Shading::BlinnPhong),
];

const SAMPLES: [(&str, Msaa); 2] = [("1", Msaa::Off), ("4", Msaa::Sample4)];

const COLOR_FORMATS: [(&str, ColorFormat); 4] = [
    ("rgba32", ColorFormat::Rgba32),
    ("rgb24", ColorFormat::Rgb24),
    ("rgb16", ColorFormat::Rgb16),
    ("float", ColorFormat::Float),
];

/// How the scene is drawn.
#[derive(Args, Clone)]
#[command(next_help_heading = "Pipeline")]
pub struct LookOptions {
    /// Stage settings saved from the inspector; the options below override them
    #[arg(long, value_name = "FILE.ron")]
    settings: Option<PathBuf>,
    /// A whole pipeline by name; the options below override it
    #[arg(long, value_name = "NAME", value_parser = choice(PRESETS), conflicts_with = "settings")]
    preset: Option<Preset>,
    /// Who turns triangles into fragments [default: auto, which gives the small ones to compute]
    #[arg(long, value_name = "WHO", value_parser = choice(RASTERIZERS))]
    rasterizer: Option<Rasterizer>,
    /// Which side of each triangle is dropped [default: as each glTF material says; otherwise none]
    #[arg(long, value_name = "SIDE", value_parser = choice(FACES))]
    cull: Option<CullFaces>,
    /// Lighting model [default: pbr]
    #[arg(long, value_name = "MODEL", value_parser = choice(SHADINGS))]
    shading: Option<Shading>,
    /// Direction towards one white light that replaces all others [default: a rig that shows the
    /// shape]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::direction, allow_hyphen_values = true)]
    pub light: Option<Dir3>,
    /// sRGB colour of meshes that have none
    #[arg(long, value_name = "RRGGBB", value_parser = values::color, default_value = "cccccc")]
    pub color: Color,
    /// sRGB colour of what no mesh covers
    #[arg(long, value_name = "RRGGBB|transparent", value_parser = values::background)]
    #[arg(default_value = "2b2c2f")]
    pub background: Color,
    /// Samples in each pixel; data is always sampled at pixel centres [default: 4; for pixel and
    /// stats, 1]
    #[arg(long, value_name = "N", value_parser = choice(SAMPLES))]
    samples: Option<Msaa>,
    /// The bits of a pixel; rgb16 is 5-5-5-1, and files have 8 to a channel [default: rgba32]
    #[arg(long, value_name = "FORMAT", value_parser = choice(COLOR_FORMATS))]
    color_format: Option<ColorFormat>,
    /// What all of the above come to, once they are settled.
    #[arg(skip)]
    stages: Settings,
}

impl LookOptions {
    /// Reads the settings file, and lays the other options over it.
    pub(super) fn settle(&mut self) -> Result<()> {
        let mut stages = match &self.settings {
            Some(file) => Settings::load(file)?,
            None => self.preset.unwrap_or_default().settings(),
        };
        stages.raster.rasterizer = self.rasterizer.unwrap_or(stages.raster.rasterizer);
        stages.cull.faces = self.cull.unwrap_or(stages.cull.faces);
        stages.shading = self.shading.unwrap_or(stages.shading);
        stages.msaa = self.samples.unwrap_or(stages.msaa);
        stages.present.format = self.color_format.unwrap_or(stages.present.format);

        if stages.raster.rasterizer == Rasterizer::Hardware
            && let Some(reason) = stages.raster.beyond_hardware()
        {
            let advice = "use --rasterizer=auto or compute";
            match &self.settings {
                Some(file) => bail!(
                    "{}: hardware cannot draw this, as {reason}; {advice}",
                    file.display()
                ),
                None => exit_with_conflict(&format!(
                    "hardware cannot draw this --preset, as {reason}; {advice}"
                )),
            }
        }
        self.stages = stages;
        Ok(())
    }

    pub fn for_pictures(&self) -> Look {
        Look {
            settings: self.stages.clone(),
            light: self.light,
            color: self.color,
            background: self.background,
        }
    }

    /// One sample to a pixel, unless `--samples` asks for more.
    pub fn for_numbers(&self) -> Look {
        let mut look = self.for_pictures();
        look.settings.msaa = self.samples.unwrap_or(Msaa::Off);
        look
    }
}
