//! What a view's shaders are specialised for. Each pass gets only what it reads, so that changing a
//! setting compiles as little as it can.

use super::{Role, View};
use crate::{
    Raster, RasterMode, Rasterizer, Shading, Term,
    assembly::{draw_list::DrawList, records::DrawFlags},
    gpu::{Features, Variant},
    shade::bins::Bin,
};
use bevy::{prelude::*, render::render_resource::TextureFormat};

impl View {
    /// The rasterizer that can honour the settings.
    pub(crate) fn rasterizer(&self) -> Rasterizer {
        match self.stages.raster.beyond_hardware() {
            Some(_) => Rasterizer::Compute,
            None => self.stages.raster.rasterizer,
        }
    }

    fn variant(
        &self,
        features: impl IntoIterator<Item = (Features, bool)>,
        flags_of_some: DrawFlags,
    ) -> Variant {
        let common = [
            (
                Features::STROKED_TRIANGLES,
                self.stages.raster.mode != RasterMode::Fill,
            ),
            (Features::VERTEX_PROGRAM, self.programs.has_vertex),
        ];
        let features = common.into_iter().chain(features);
        Variant {
            features: features
                .filter_map(|(feature, is_on)| is_on.then_some(feature))
                .collect(),
            samples: self.samples,
            library: self.programs.library,
            flags_of_all: DrawFlags::empty(),
            flags_of_some,
        }
    }

    pub(crate) fn has_raster_switches(&self) -> bool {
        let stages = &self.stages;
        stages.assembly != default()
            || stages.depth != default()
            || stages.raster.fill_rule != default()
            || stages.raster.subpixel_bits < Raster::MAX_SUBPIXEL_BITS
    }

    pub(crate) fn has_shade_switches(&self) -> bool {
        self.viewport != self.output
            || self.stages.interpolate != default()
            || self.stages.lighting.haze > 0.0
    }

    /// For a pass that reads the visibility buffer, but no triangle.
    pub fn plain_variant(&self) -> Variant {
        Variant {
            samples: self.samples,
            ..Variant::PLAIN
        }
    }

    /// For the cull and raster passes.
    pub(crate) fn raster_variant(&self, list: &DrawList) -> Variant {
        let rare = DrawFlags::SHAPE | DrawFlags::FRAGMENTS;
        let (flags, has_second_eye) = match self.role {
            Role::Outside(outside) => (
                ((list.listed.flags & rare) - DrawFlags::MASKED)
                    | DrawFlags::CULLS.when(outside.survivors_only),
                outside.survivors_only,
            ),
            _ => (
                list.submitted.flags & rare | DrawFlags::CULLS,
                self.stages.cull.frozen.is_some(),
            ),
        };
        let features = [
            (self.adapter, true),
            (Features::INSTRUMENTED, self.probes.counts),
            (Features::RASTER_SWITCHES, self.has_raster_switches()),
            (Features::SECOND_EYE, has_second_eye),
            (Features::OCCLUSION, self.tests_occlusion(list)),
            (
                Features::OUTSIDE_VIEW,
                matches!(self.role, Role::Outside(_)),
            ),
        ];
        self.variant(
            features,
            flags | DrawFlags::ATTRIBUTES.when(self.programs.has_vertex),
        )
    }

    /// For a pass that reads the surfaces of one bin.
    pub(crate) fn bin_variant(&self, bin: &Bin) -> Variant {
        let features = [(Features::SHADE_SWITCHES, self.has_shade_switches())];
        Variant {
            flags_of_all: bin.flags,
            ..self.variant(features, DrawFlags::SIDES_AND_LIGHT)
        }
    }

    /// For a pass that colours the surfaces of one bin.
    pub fn shade_variant(&self, bin: &Bin) -> Variant {
        let mut variant = self.bin_variant(bin).with(match self.stages.shading {
            Shading::Pbr => Features::SHADING_PBR,
            Shading::Unlit => Features::SHADING_UNLIT,
            Shading::Flat => Features::SHADING_FLAT,
            Shading::Gouraud => Features::SHADING_GOURAUD,
            Shading::Lambert => Features::empty(),
            Shading::BlinnPhong => Features::SHADING_BLINN_PHONG,
        });
        let is_float = matches!(
            self.bevy_key.target_format(),
            TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat
        );
        let features = &mut variant.features;
        features.set(Features::FLOAT_TARGET, is_float);
        features.insert(self.averaging_features());
        features.insert(self.sunlight_features(bin));
        features.set(
            Features::SPLITS_TERMS,
            self.stages.lighting.show != Term::All,
        );
        features.set(
            Features::FRAGMENT_PROGRAM | Features::NEEDS_STRONGEST_LIGHT,
            self.programs.has_fragment,
        );
        variant
    }

    /// For a pass that can work out anything about any listed triangle.
    pub fn probe_variant(&self, list: &DrawList) -> Variant {
        let features = [
            (Features::RASTER_SWITCHES | Features::SHADE_SWITCHES, true),
            (Features::SECOND_EYE, self.stages.cull.frozen.is_some()),
        ];
        self.variant(
            features,
            DrawFlags::all() - (DrawFlags::SHAPE - list.measured.flags),
        )
    }
}
