//! Why Bevy has no pipeline for a mesh.

use super::rules;
use bevy::{
    asset::UntypedAssetId,
    material::key::{ErasedMaterialPipelineKey, ErasedMeshPipelineKey},
    pbr::{MeshPipelineKey, PreparedMaterial, ViewKeyCache, alpha_mode_pipeline_key},
    prelude::*,
    render::{
        erased_render_asset::ErasedRenderAssets, mesh::RenderMesh, render_asset::RenderAssets,
        render_resource::*, view::RetainedViewEntity,
    },
    shader::ShaderCacheError,
};

/// Why a mesh has no pipeline.
#[derive(Debug, Clone, PartialEq)]
pub enum PipelineFault {
    /// It has not been compiled yet from these shaders.
    Waiting(Vec<Handle<Shader>>),
    /// The compiler's message, and the shaders.
    Compile(String, Vec<Handle<Shader>>),
    /// The material refused the mesh, with this message.
    Specialize(String),
}

/// The [`rules`] of a pipeline that can draw.
pub(super) type PipelineState = Result<u32, PipelineFault>;

pub(super) fn state_of(cache: &PipelineCache, id: CachedRenderPipelineId) -> PipelineState {
    // Bevy panics if asked to describe a pipeline that was queued in this frame.
    if id.id() >= cache.pipelines().count() {
        return Err(PipelineFault::Waiting(Vec::new()));
    }
    let descriptor = cache.get_render_pipeline_descriptor(id);
    let fragment = descriptor.fragment.as_ref().map(|it| it.shader.clone());
    let mut shaders = Vec::from_iter(
        fragment
            .into_iter()
            .chain([descriptor.vertex.shader.clone()]),
    );
    shaders.dedup();
    match cache.get_render_pipeline_state(id) {
        CachedPipelineState::Ok(_) => Ok(rules::of(descriptor)),
        CachedPipelineState::Err(ShaderCacheError::ProcessShaderError(error)) => {
            Err(PipelineFault::Compile(error.inner.to_string(), shaders))
        }
        CachedPipelineState::Err(ShaderCacheError::CreateShaderModule(error)) => {
            Err(PipelineFault::Compile(error.clone(), shaders))
        }
        _ => Err(PipelineFault::Waiting(shaders)),
    }
}

/// Bevy only logs why a material cannot be specialised for a mesh, so it is asked again.
pub(super) fn refusal_of(
    world: &mut World,
    view: RetainedViewEntity,
    material: UntypedAssetId,
    mesh: AssetId<Mesh>,
) -> Option<String> {
    let view_key = *world.resource::<ViewKeyCache>().get(&view)?;
    let mesh = world.resource::<RenderAssets<RenderMesh>>().get(mesh)?;
    let materials = world.resource::<ErasedRenderAssets<PreparedMaterial>>();
    let properties = materials.get(material)?.properties.clone();
    let msaa = Msaa::from_samples(view_key.msaa_samples());
    let mesh_key = view_key
        | MeshPipelineKey::from_bits_retain(mesh.key_bits.bits())
        | properties
            .mesh_pipeline_key_bits
            .downcast::<MeshPipelineKey>()
        | alpha_mode_pipeline_key(properties.alpha_mode, &msaa);
    let key = ErasedMaterialPipelineKey {
        type_id: material.type_id(),
        mesh_key: ErasedMeshPipelineKey::new(mesh_key),
        material_key: properties.material_key.clone(),
    };
    let layout = mesh.layout.clone();
    let specialized = properties.base_specialize?(world, key, &layout, &properties);
    specialized.err().map(|error| error.to_string())
}
