//! Stage settings, light and colour.

use bevy::prelude::*;
use bevy_glassbox::prelude::*;
use clap::{Args, ValueEnum};

use super::values;

/// How the scene is drawn.
#[derive(Args, Clone)]
#[command(next_help_heading = "Pipeline")]
pub struct LookOptions {
    /// Who turns triangles into fragments; auto gives the small ones to compute
    #[arg(long, default_value = "auto")]
    rasterizer: RasterizerName,
    /// Which side of each triangle is dropped [default: as each glTF material says; OBJ: none]
    #[arg(long)]
    cull: Option<CullName>,
    /// Lighting model
    #[arg(long, default_value = "pbr")]
    shading: ShadingName,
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
    /// Samples in each pixel; data is always sampled at pixel centres [default: 4; for stats, 1]
    #[arg(long)]
    samples: Option<SampleCount>,
}

#[derive(ValueEnum, Clone, Copy)]
enum RasterizerName {
    Auto,
    Compute,
    Hardware,
}

#[derive(ValueEnum, Clone, Copy)]
enum CullName {
    Back,
    Front,
    None,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
enum ShadingName {
    Pbr,
    Unlit,
    Lambert,
}

#[derive(ValueEnum, Clone, Copy)]
enum SampleCount {
    #[value(name = "1")]
    One,
    #[value(name = "4")]
    Four,
}

impl LookOptions {
    /// A Glassbox camera with these settings.
    pub fn camera(&self) -> impl Bundle + use<> {
        let rasterizer = match self.rasterizer {
            RasterizerName::Auto => Rasterizer::Auto,
            RasterizerName::Compute => Rasterizer::Compute,
            RasterizerName::Hardware => Rasterizer::Hardware,
        };
        let faces = match self.cull {
            None => CullFaces::Material,
            Some(CullName::Back) => CullFaces::Back,
            Some(CullName::Front) => CullFaces::Front,
            Some(CullName::None) => CullFaces::None,
        };
        (
            Name::new("Camera"),
            Camera3d::default(),
            Camera {
                clear_color: self.background.into(),
                ..default()
            },
            Glassbox::default(),
            Raster {
                rasterizer,
                ..default()
            },
            Cull { faces, ..default() },
            match self.shading {
                ShadingName::Pbr => Shading::Pbr,
                ShadingName::Unlit => Shading::Unlit,
                ShadingName::Lambert => Shading::Lambert,
            },
            self.samples().unwrap_or(Msaa::Sample4),
        )
    }

    /// The anti-aliasing, if the user chose it.
    pub fn samples(&self) -> Option<Msaa> {
        self.samples.map(|count| match count {
            SampleCount::One => Msaa::Off,
            SampleCount::Four => Msaa::Sample4,
        })
    }

    /// Whether these settings ask for a picture that Bevy's own passes would not draw.
    pub fn differ_from_bevy(&self) -> bool {
        self.cull.is_some() || self.shading != ShadingName::Pbr
    }
}
