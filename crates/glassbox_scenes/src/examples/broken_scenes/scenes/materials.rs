//! Custom materials: one that works, and three that do not.

use bevy::{
    asset::uuid_handle,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};

const GLOW_SHADER: Handle<Shader> = uuid_handle!("6f3c1f0e-5a0b-4c57-9a53-0d8f2b7e4a01");
const DRAFT_SHADER: Handle<Shader> = uuid_handle!("6f3c1f0e-5a0b-4c57-9a53-0d8f2b7e4a02");

/// The colour of a glow, in WGSL.
pub(super) const GOLD: &str = "vec4(1.0, 0.6, 0.1, 1.0)";

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<Forgotten>().add_plugins((
        MaterialPlugin::<Glow>::default(),
        MaterialPlugin::<Draft>::default(),
        MaterialPlugin::<Bumpy>::default(),
    ));
    set_shader(app.world_mut(), &GLOW_SHADER, "", GOLD);
}

fn set_shader(world: &mut World, handle: &Handle<Shader>, imports: &str, color: &str) {
    let text = format!(
        "#import bevy_pbr::forward_io::VertexOutput\n{imports}\n@fragment fn fragment(in: \
         VertexOutput) -> @location(0) vec4<f32> {{ return {color}; }}"
    );
    let shader = Shader::from_wgsl(text, format!("{:?}.wgsl", handle.id()));
    let mut shaders = world.resource_mut::<Assets<Shader>>();
    shaders
        .insert(handle, shader)
        .expect("an id made from a UUID is never stale");
}

/// One flat colour.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Glow {}

impl Material for Glow {
    fn fragment_shader() -> ShaderRef {
        GLOW_SHADER.into()
    }
}

/// The same, but its `MaterialPlugin` is never added.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Forgotten {}

impl Material for Forgotten {
    fn fragment_shader() -> ShaderRef {
        GLOW_SHADER.into()
    }
}

/// Its shader is whatever was last written.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Draft {}

impl Draft {
    /// `color` is a WGSL expression.
    pub fn write(world: &mut World, imports: &str, color: &str) {
        set_shader(world, &DRAFT_SHADER, imports, color);
    }
}

impl Material for Draft {
    fn fragment_shader() -> ShaderRef {
        DRAFT_SHADER.into()
    }
}

/// It refuses a mesh without tangents.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct Bumpy {}

impl Material for Bumpy {
    fn fragment_shader() -> ShaderRef {
        GLOW_SHADER.into()
    }

    fn specialize(
        _: &MaterialPipeline,
        _: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        layout
            .0
            .get_layout(&[Mesh::ATTRIBUTE_TANGENT.at_shader_location(4)])?;
        Ok(())
    }
}
