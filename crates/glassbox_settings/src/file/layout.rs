//! The name of every field and variant in a file.

use bevy::prelude::*;
use glassbox_render::{
    Assembly, Clip, ColorFormat, Cull, CullFaces, Depth, DepthDirection, DepthFormat, DepthTest,
    Dither, FillRule, FrozenCamera, Interpolate, Interpolation, Lighting, Present, Raster,
    RasterMode, Rasterizer, Shading, Term, TextureFilter, Winding,
};
use serde::{Deserialize, Serialize, Serializer};

use super::{
    LoadShader, VERSION,
    programs::{Literals, ProgramsLayout},
    values::{self, color, frozen, palette, samples, sides},
};
use crate::{FileError, Settings, storage};

/// What every version has. Other fields are skipped.
#[derive(Deserialize)]
#[serde(rename = "Settings")]
pub struct Header {
    #[serde(default, deserialize_with = "storage::version::<_, VERSION>")]
    pub version: Option<u32>,
}

#[derive(Serialize, Deserialize, Default)]
#[serde(rename = "Settings", default, deny_unknown_fields)]
pub struct Layout<'a> {
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    version: Option<u32>,
    #[serde(with = "AssemblyLayout")]
    assembly: Assembly,
    #[serde(borrow)]
    programs: ProgramsLayout<'a>,
    #[serde(with = "ClipLayout")]
    clip: Clip,
    #[serde(with = "CullLayout")]
    cull: Cull,
    #[serde(with = "RasterLayout")]
    raster: Raster,
    #[serde(with = "InterpolateLayout")]
    interpolate: Interpolate,
    #[serde(with = "DepthLayout")]
    depth: Depth,
    #[serde(with = "ShadingName")]
    shading: Shading,
    #[serde(with = "LightingLayout")]
    lighting: Lighting,
    #[serde(with = "PresentLayout")]
    present: Present,
    #[serde(with = "samples")]
    samples: Msaa,
}

/// Without `Some`.
fn bare<S: Serializer>(version: &Option<u32>, to: S) -> Result<S::Ok, S::Error> {
    version.unwrap_or(VERSION).serialize(to)
}

impl<'a> Layout<'a> {
    pub fn new(settings: &Settings, programs: &'a Literals, version: Option<u32>) -> Self {
        Self {
            version,
            assembly: settings.assembly,
            programs: programs.layout(),
            clip: settings.clip,
            cull: settings.cull,
            raster: settings.raster,
            interpolate: settings.interpolate,
            depth: settings.depth,
            shading: settings.shading,
            lighting: settings.lighting,
            present: settings.present.clone(),
            samples: settings.msaa,
        }
    }

    /// `file` is the text that this was parsed from, if it is known.
    pub fn into_settings(
        self,
        file: Option<&str>,
        load: LoadShader,
    ) -> Result<Settings, FileError> {
        Ok(Settings {
            assembly: self.assembly,
            programs: self.programs.read(file, load)?,
            clip: self.clip,
            cull: self.cull,
            raster: self.raster,
            interpolate: self.interpolate,
            depth: self.depth,
            shading: self.shading,
            lighting: self.lighting,
            present: self.present,
            msaa: self.samples,
        })
    }
}

/// Serde for a stage's component, under the component's name. The compiler checks that the fields
/// are all there.
macro_rules! stages {
    ($($layout:ident for $name:literal $fields:tt)+) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(remote = $name, rename = $name, default = "default", deny_unknown_fields)]
        struct $layout $fields
    )+};
}

stages! {
    AssemblyLayout for "Assembly" {
        first_triangles: Option<u64>,
    }
    ClipLayout for "Clip" {
        #[serde(with = "sides")]
        sides: Rect,
    }
    CullLayout for "Cull" {
        #[serde(with = "CullFacesName")]
        faces: CullFaces,
        #[serde(with = "WindingName")]
        front: Winding,
        #[serde(with = "frozen")]
        frozen: Option<FrozenCamera>,
        instances: bool,
        clusters: bool,
    }
    RasterLayout for "Raster" {
        #[serde(with = "RasterizerName")]
        rasterizer: Rasterizer,
        #[serde(with = "FillRuleName")]
        fill_rule: FillRule,
        #[serde(deserialize_with = "values::subpixel_bits")]
        subpixel_bits: u8,
        #[serde(deserialize_with = "values::at_least_one")]
        rows: Option<u32>,
        #[serde(with = "RasterModeName")]
        mode: RasterMode,
    }
    InterpolateLayout for "Interpolate" {
        #[serde(with = "InterpolationName")]
        mode: Interpolation,
        #[serde(with = "TextureFilterName")]
        filter: TextureFilter,
    }
    DepthLayout for "Depth" {
        #[serde(with = "DepthTestName")]
        test: DepthTest,
        #[serde(with = "DepthFormatName")]
        format: DepthFormat,
        #[serde(with = "DepthDirectionName")]
        direction: DepthDirection,
    }
    LightingLayout for "Lighting" {
        #[serde(deserialize_with = "values::share")]
        ambient_floor: f32,
        #[serde(deserialize_with = "values::not_negative")]
        specular: f32,
        #[serde(deserialize_with = "values::not_negative")]
        shininess: f32,
        #[serde(deserialize_with = "values::not_negative")]
        haze: f32,
        #[serde(with = "color")]
        haze_color: Srgba,
        #[serde(with = "TermName")]
        show: Term,
    }
    PresentLayout for "Present" {
        #[serde(with = "ColorFormatName")]
        format: ColorFormat,
        #[serde(with = "palette")]
        palette: Vec<Srgba>,
        #[serde(with = "DitherName")]
        dither: Dither,
        #[serde(deserialize_with = "values::at_least_one")]
        frame_rate_cap: Option<u32>,
    }
}

/// The same for an enum.
macro_rules! choices {
    ($($layout:ident for $name:literal $variants:tt)+) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(remote = $name, rename = $name)]
        enum $layout $variants
    )+};
}

choices! {
    CullFacesName for "CullFaces" { Material, Back, Front, None }
    WindingName for "Winding" { Anticlockwise, Clockwise }
    RasterizerName for "Rasterizer" { Auto, Compute, Hardware }
    FillRuleName for "FillRule" { TopLeft, Both, Neither }
    RasterModeName for "RasterMode" { Fill, Line, Point }
    InterpolationName for "Interpolation" { Perspective, Affine, Flat }
    TextureFilterName for "TextureFilter" { Sampler, NoMipmaps, Nearest }
    DepthTestName for "DepthTest" { Nearest, Farthest, Off }
    DepthFormatName for "DepthFormat" {
        Float, Bits(#[serde(deserialize_with = "values::depth_bits")] u8)
    }
    DepthDirectionName for "DepthDirection" { Reversed, Forward }
    ShadingName for "Shading" { Pbr, Unlit, Flat, Gouraud, Lambert, BlinnPhong }
    TermName for "Term" { All, Base, Ambient, Diffuse, Specular, Emissive, Haze, NotFinite }
    ColorFormatName for "ColorFormat" { Rgba32, Rgb24, Rgb16, Float }
    DitherName for "Dither" { None, Ordered, Noise }
}
