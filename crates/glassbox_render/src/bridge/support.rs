//! What Glassbox cannot draw faithfully, and so leaves to Bevy. `docs/support.md` has the same lists.

use super::{textures::UvSets, vertex_output::BevyMeshlets};
use crate::{
    DrawnByBevy, LeftToBevy,
    gpu::{Features, GROUP_SIZE},
    heap,
};
use bevy::{
    core_pipeline::prepass::DeferredPrepass,
    ecs::{query::QueryData, system::SystemParam},
    pbr::Lightmap,
    prelude::*,
    render::{
        Extract,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderDevice},
    },
};
use wgpu::DownlevelFlags;

fn first<const N: usize>(features: [(bool, &'static str); N]) -> Option<&'static str> {
    features
        .into_iter()
        .find_map(|(is_used, name)| is_used.then_some(name))
}

pub(super) fn material_refusal(material: &StandardMaterial) -> Option<LeftToBevy> {
    let is_transmissive = material.specular_transmission > 0.0;
    match material.alpha_mode {
        AlphaMode::Opaque | AlphaMode::Mask(_) if !is_transmissive => first([
            (material.diffuse_transmission > 0.0, "diffuse transmission"),
            (UvSets::of(material) == UvSets::Both, "both UV sets"),
        ])
        .map(LeftToBevy::MaterialFeature),
        AlphaMode::AlphaToCoverage => Some(LeftToBevy::MaterialFeature("alpha to coverage")),
        _ => Some(LeftToBevy::SeeThrough),
    }
}

#[derive(QueryData)]
pub(super) struct InstanceFeatures {
    marked: Has<DrawnByBevy>,
    lightmap: Has<Lightmap>,
}

impl InstanceFeaturesItem<'_, '_> {
    pub fn refusal(&self) -> Option<LeftToBevy> {
        first([(self.marked, "DrawnByBevy"), (self.lightmap, "a Lightmap")])
            .map(LeftToBevy::Component)
    }
}

#[derive(QueryData)]
pub(super) struct CameraFeatures {
    pub msaa: &'static Msaa,
    deferred: Has<DeferredPrepass>,
}

impl CameraFeaturesItem<'_, '_> {
    pub fn refusal(&self) -> Option<LeftToBevy> {
        first([
            (
                !matches!(self.msaa, Msaa::Off | Msaa::Sample4),
                "2 or 8 samples",
            ),
            (self.deferred, "deferred rendering"),
        ])
        .map(LeftToBevy::Camera)
    }
}

#[derive(SystemParam)]
pub(super) struct AppFeatures<'w, 's> {
    adapter: Res<'w, RenderAdapter>,
    info: Res<'w, RenderAdapterInfo>,
    device: Res<'w, RenderDevice>,
    meshlets: Extract<'w, 's, Res<'static, BevyMeshlets>>,
}

impl AppFeatures<'_, '_> {
    pub fn adapter_features(&self) -> Features {
        let atomics = wgpu::Features::SHADER_INT64 | wgpu::Features::SHADER_INT64_ATOMIC_MIN_MAX;
        let mut features = Features::empty();
        features.set(
            Features::ATOMICS_64_BIT,
            self.device.features().contains(atomics),
        );
        if self.info.device_type == wgpu::DeviceType::Cpu {
            let has_subgroups = self.device.features().contains(wgpu::Features::SUBGROUP);
            features.insert(Features::CPU_ADAPTER);
            features.set(Features::CPU_SUBGROUPS, has_subgroups);
        }
        features
    }

    pub fn refusal(&self) -> Option<LeftToBevy> {
        let flags = self.adapter.get_downlevel_capabilities().flags;
        let lacks = |flag| !flags.contains(flag);
        let limits = self.device.limits();
        first([
            (
                lacks(DownlevelFlags::COMPUTE_SHADERS)
                    || limits.max_compute_invocations_per_workgroup < GROUP_SIZE,
                "compute shaders",
            ),
            (
                limits.max_storage_buffers_per_shader_stage < 8,
                "eight storage buffers to a shader",
            ),
            (
                limits.max_texture_dimension_2d < heap::ROW,
                "textures 4,096 wide",
            ),
            (lacks(DownlevelFlags::INDIRECT_EXECUTION), "indirect draws"),
            (
                lacks(DownlevelFlags::VERTEX_STORAGE),
                "storage buffers in vertex shaders",
            ),
            (
                lacks(DownlevelFlags::FRAGMENT_WRITABLE_STORAGE),
                "storage writes in fragment shaders",
            ),
            (
                lacks(DownlevelFlags::MULTISAMPLED_SHADING),
                "per-sample shading",
            ),
        ])
        .map(LeftToBevy::Adapter)
        .or(self
            .meshlets
            .0
            .then_some(LeftToBevy::Camera("Bevy's meshlet renderer")))
    }
}
