//! The shade stage: colours each pixel once for each triangle that won a sample of it.

pub(crate) mod bins;
pub(crate) mod lights;
pub(crate) mod settings;

use crate::{
    Shading,
    assembly::vertex_streams::Attributes,
    bridge::bevy_material::{BevyMaterial, GLASSBOX_GROUP},
    frame::{Band, Gpu},
    gpu::{Bindings, ResizingBuffer, Shaders, shader_defs},
    view::View,
};
use bevy::{
    pbr::{MeshPipelineKey, StandardMaterialKey, init_material_pipeline},
    prelude::*,
    render::{
        GpuResourceAppExt, RenderStartup, init_gpu_resource,
        render_resource::{binding_types::*, *},
    },
    shader::ShaderDefVal,
};
use bins::Bin;

pub(crate) fn register(render_app: &mut SubApp) {
    render_app
        .add_systems(
            RenderStartup,
            init_gpu_resource::<ShadeLayout>.after(init_material_pipeline),
        )
        .init_gpu_resource::<SpecializedRenderPipelines<ShadeLayout>>();
}

/// Describes the pipelines of `shade.wgsl`.
#[derive(Resource)]
pub(crate) struct ShadeLayout {
    bindings: Bindings,
    shader: Handle<Shader>,
    bevy: BevyMaterial,
}

impl FromWorld for ShadeLayout {
    fn from_world(world: &mut World) -> Self {
        let read = storage_buffer_read_only_sized(false, None);
        Self {
            bindings: Bindings::new(
                "glassbox_shade",
                &[
                    (read, ShaderStages::FRAGMENT),
                    (read, ShaderStages::VERTEX),
                    (uniform_buffer_sized(false, None), ShaderStages::FRAGMENT),
                ],
            ),
            shader: world.resource::<Shaders>().shade.clone(),
            bevy: BevyMaterial::from_world(world),
        }
    }
}

impl ShadeLayout {
    pub fn bind(&self, gpu: Gpu, band: &Band, lights: &ResizingBuffer) -> BindGroup {
        let buffers = [&band.visibility, &band.bins.tile_lists, lights];
        self.bindings
            .bind(gpu, band, buffers.map(|buffer| buffer.binding()))
    }

    /// Whether the adapter has enough bindings for Bevy's material and lights and ours together.
    pub fn fits(&self, view_key: MeshPipelineKey, limits: &WgpuLimits) -> bool {
        self.bevy.fits(view_key, &self.bindings, limits)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ShadeKey {
    view: MeshPipelineKey,
    shading: Shading,
    attributes: Attributes,
    material: Option<StandardMaterialKey>,
}

impl ShadeKey {
    pub fn new(view: &View, bin: &Bin) -> Self {
        Self {
            view: view.bevy_key,
            shading: view.shading,
            attributes: bin.attributes,
            material: bin.material.map(|(features, _)| features),
        }
    }
}

impl SpecializedRenderPipeline for ShadeLayout {
    type Key = ShadeKey;

    fn specialize(&self, key: ShadeKey) -> RenderPipelineDescriptor {
        let (samples, format) = (key.view.msaa_samples(), key.view.target_format());
        let (layout, mut defs) = match key.material {
            Some(features) => {
                let (layout, mut defs) = self.bevy.specialize(key.view, features, &self.bindings);
                defs.extend(shader_defs(GLASSBOX_GROUP, samples));
                (layout, defs)
            }
            None => (vec![self.bindings.0.clone()], shader_defs(0, samples)),
        };
        defs.push(ShaderDefVal::UInt(
            "MAX_LIGHTS".into(),
            lights::MAX_LIGHTS as u32,
        ));
        let is_float = matches!(
            format,
            TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat
        );
        // The attributes go by Bevy's names, as its shaders read them too.
        let switches = [
            ("SHADING_PBR", key.shading == Shading::Pbr),
            ("SHADING_LAMBERT", key.shading == Shading::Lambert),
            ("FLOAT_TARGET", is_float),
            (
                "SECOND_STREAM",
                key.attributes.uvs || key.attributes.tangents,
            ),
            ("VERTEX_NORMALS", key.attributes.normals),
            ("VERTEX_UVS", key.attributes.uvs),
            ("VERTEX_UVS_A", key.attributes.uvs),
            ("VERTEX_TANGENTS", key.attributes.tangents),
            ("VERTEX_COLORS", key.attributes.colors),
        ];
        defs.extend(
            switches
                .into_iter()
                .filter(|&(_, on)| on)
                .map(|(name, _)| name.into()),
        );

        RenderPipelineDescriptor {
            label: Some("glassbox_shade".into()),
            layout,
            vertex: VertexState {
                shader: self.shader.clone(),
                shader_defs: defs.clone(),
                ..default()
            },
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs: defs,
                targets: vec![Some(format.into())],
                ..default()
            }),
            multisample: MultisampleState {
                count: samples,
                ..default()
            },
            ..default()
        }
    }
}
