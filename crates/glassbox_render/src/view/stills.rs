//! Short cuts for a camera that takes still pictures of meshes.

use super::{Probing, Role, View};
use crate::{assembly::draw_list::DrawList, gpu::Features};
use bevy::{pbr::MeshPipelineKey, prelude::*};

/// On a camera that shows nothing but meshes (no sky, gizmos or temporal effects), and that may
/// wait for new shaders whenever its scene changes. Its frames then leave out what they do not use.
#[derive(Component, Default)]
pub struct Stills;

impl View {
    /// Where Bevy draws nothing, shading can average the samples itself, and Bevy's textures need
    /// only one. Call it once the list is made.
    pub(crate) fn choose_who_averages(&mut self, list: &DrawList) {
        self.averages_samples = self.takes_stills
            && (self.role, self.samples) == (Role::Camera, 4)
            && self.probes == Probing::default()
            && list.submitted.draws > 0
            && list.left_to_bevy.is_empty()
            // Its depth texture is put to another use.
            && !self.has_prepass();
        self.has_one_draw = list.draws.len() == 1;
        if self.averages_samples {
            self.bevy_key.remove(MeshPipelineKey::MSAA_RESERVED_BITS);
        }
    }

    /// For the passes that read the visibility buffer.
    pub(crate) fn averaging_features(&self) -> Features {
        match (self.averages_samples, self.has_one_draw) {
            (false, _) => Features::empty(),
            (true, false) => Features::AVERAGES_SAMPLES,
            (true, true) => Features::AVERAGES_SAMPLES | Features::SKIPS_LINKS,
        }
    }

    /// Of the colour and depth textures.
    pub(crate) fn target_samples(&self) -> u32 {
        if self.averages_samples {
            1
        } else {
            self.samples
        }
    }
}
