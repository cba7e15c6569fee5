//! What Glassbox cannot draw faithfully, and so leaves to Bevy. `docs/support.md` has the same lists.

use super::vertex_output::BevyMeshlets;
use crate::LeftToBevy;
use bevy::{
    camera::{
        Camera3dDepthLoadOp, MainPassResolutionOverride,
        visibility::{NoCpuCulling, VisibilityRange},
    },
    core_pipeline::prepass::{DeferredPrepass, MotionVectorPrepass, NormalPrepass},
    ecs::{query::QueryData, system::SystemParam},
    pbr::{Lightmap, StandardMaterialKey, wireframe::Mesh3dWireframe},
    prelude::*,
    render::{Extract, camera::TemporalJitter, renderer::RenderAdapter},
};
use wgpu::DownlevelFlags;

fn first<const N: usize>(features: [(bool, &'static str); N]) -> Option<&'static str> {
    features
        .into_iter()
        .find_map(|(is_used, name)| is_used.then_some(name))
}

pub(super) fn material_refusal(material: &StandardMaterial) -> Option<LeftToBevy> {
    if material.alpha_mode != AlphaMode::Opaque {
        return Some(LeftToBevy::NotOpaque);
    }
    let key = StandardMaterialKey::from(material);
    first([
        (
            material.specular_transmission > 0.0,
            "specular transmission",
        ),
        (material.diffuse_transmission > 0.0, "diffuse transmission"),
        (material.depth_map.is_some(), "parallax mapping"),
        (material.depth_bias as i32 != 0, "a depth bias"),
        (
            key.iter_names().any(|(name, _)| name.ends_with("_UV")),
            "the second UV set",
        ),
    ])
    .map(LeftToBevy::MaterialFeature)
}

#[derive(QueryData)]
pub(super) struct InstanceFeatures {
    no_cpu_culling: Has<NoCpuCulling>,
    visibility_range: Has<VisibilityRange>,
    lightmap: Has<Lightmap>,
    wireframe: Has<Mesh3dWireframe>,
}

/// Matches an entity that has just gained one of the [`InstanceFeatures`].
pub(super) type GainedFeature = Or<(
    Added<NoCpuCulling>,
    Added<VisibilityRange>,
    Added<Lightmap>,
    Added<Mesh3dWireframe>,
)>;

/// The entities that have lost one of the [`InstanceFeatures`].
#[derive(SystemParam)]
pub(super) struct LostFeature<'w, 's> {
    no_cpu_culling: RemovedComponents<'w, 's, NoCpuCulling>,
    visibility_range: RemovedComponents<'w, 's, VisibilityRange>,
    lightmap: RemovedComponents<'w, 's, Lightmap>,
    wireframe: RemovedComponents<'w, 's, Mesh3dWireframe>,
}

impl LostFeature<'_, '_> {
    pub fn read(&mut self) -> impl Iterator<Item = Entity> {
        (self.no_cpu_culling.read())
            .chain(self.visibility_range.read())
            .chain(self.lightmap.read())
            .chain(self.wireframe.read())
    }
}

impl InstanceFeaturesItem<'_, '_> {
    pub fn refusal(&self) -> Option<LeftToBevy> {
        first([
            (self.no_cpu_culling, "NoCpuCulling"),
            (self.visibility_range, "a VisibilityRange"),
            (self.lightmap, "a Lightmap"),
            // Bevy draws wireframes from the list that we take meshes out of.
            (self.wireframe, "a wireframe"),
        ])
        .map(LeftToBevy::Component)
    }
}

#[derive(QueryData)]
pub(super) struct CameraFeatures {
    camera_3d: &'static Camera3d,
    pub msaa: &'static Msaa,
    deferred: Has<DeferredPrepass>,
    normals: Has<NormalPrepass>,
    motion_vectors: Has<MotionVectorPrepass>,
    jitter: Has<TemporalJitter>,
    resolution_override: Has<MainPassResolutionOverride>,
}

impl CameraFeaturesItem<'_, '_> {
    pub fn refusal(&self) -> Option<LeftToBevy> {
        let clears_depth = matches!(
            self.camera_3d.depth_load_op,
            Camera3dDepthLoadOp::Clear(0.0)
        );
        first([
            (
                !matches!(self.msaa, Msaa::Off | Msaa::Sample4),
                "2 or 8 samples",
            ),
            (self.deferred, "deferred rendering"),
            (self.normals, "a normal prepass"),
            (self.motion_vectors, "a motion vector prepass"),
            (self.jitter, "temporal jitter"),
            (self.resolution_override, "a main pass resolution override"),
            (!clears_depth, "depth that is not cleared to 0"),
        ])
        .map(LeftToBevy::Camera)
    }
}

#[derive(SystemParam)]
pub(super) struct AppFeatures<'w, 's> {
    adapter: Res<'w, RenderAdapter>,
    meshlets: Extract<'w, 's, Res<'static, BevyMeshlets>>,
}

impl AppFeatures<'_, '_> {
    pub fn refusal(&self) -> Option<LeftToBevy> {
        let flags = self.adapter.get_downlevel_capabilities().flags;
        let lacks = |flag| !flags.contains(flag);
        first([
            (lacks(DownlevelFlags::COMPUTE_SHADERS), "compute shaders"),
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
