//! A software adapter runs the body of a loop once even where it has no rounds, so Bevy's loops
//! over point lights, spot lights and decals take a third of its shading in a scene that has none.
//! There they are left out. A GPU skips them anyway, and is spared a new shader for its first lamp.

use super::bins::Bin;
use crate::{gpu::Features, view::View};
use bevy::pbr::{MeshPipelineKey, StandardMaterialKey};

/// What lights a scene.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LitBy {
    /// Directional lights that cast no shadows.
    Suns,
    SunsWithShadows,
    /// It has other lights, or decals.
    Anything,
}

impl View {
    /// What of Bevy's lighting `bin` can do without.
    pub(crate) fn sunlight_features(&self, bin: &Bin) -> Features {
        let surroundings = MeshPipelineKey::ENVIRONMENT_MAP
            | MeshPipelineKey::IRRADIANCE_VOLUME
            | MeshPipelineKey::CONTACT_SHADOWS;
        let layers = StandardMaterialKey::CLEARCOAT | StandardMaterialKey::ANISOTROPY;
        let is_plain = self.adapter.contains(Features::CPU_ADAPTER)
            && !self.bevy_key.intersects(surroundings)
            && (bin.material).is_some_and(|(features, _)| !features.intersects(layers));
        match self.lit_by {
            LitBy::Suns if is_plain => Features::LIT_BY_SUNS,
            LitBy::SunsWithShadows if is_plain => Features::LIT_BY_SUNS | Features::SUN_SHADOWS,
            _ => Features::empty(),
        }
    }
}
