use super::{FORMAT, Look};
use bevy::{
    core_pipeline::FullscreenShader,
    prelude::*,
    render::{
        RenderApp,
        render_resource::{binding_types::*, *},
    },
};
use glassbox_render::internals::{Bindings, shader_defs};

/// Describes the pipelines of `stage.wgsl` and `color.wgsl`.
#[derive(Resource)]
pub(super) struct PictureLayouts {
    pub stage: Bindings,
    pub color: BindGroupLayoutDescriptor,
    stage_shader: Handle<Shader>,
    color_shader: Handle<Shader>,
    vertex: VertexState,
    _canvas_module: Handle<Shader>,
}

impl PictureLayouts {
    pub fn new(app: &mut App) -> Self {
        let vertex = app
            .sub_app(RenderApp)
            .world()
            .resource::<FullscreenShader>()
            .to_vertex_state();
        let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
        let mut add = |source: &'static str, name| {
            shaders.add(Shader::from_wgsl(source, format!("glassbox_probe/{name}")))
        };
        let read = storage_buffer_read_only_sized(false, None);
        let canvas = uniform_buffer_sized(false, None);
        let color = (
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
            canvas,
        );
        Self {
            stage: Bindings::new(
                "glassbox_stage_picture",
                &[read, canvas, read].map(|entry| (entry, ShaderStages::FRAGMENT)),
            ),
            color: BindGroupLayoutDescriptor::new(
                "glassbox_color_picture",
                &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, color),
            ),
            stage_shader: add(include_str!("stage.wgsl"), "stage.wgsl"),
            color_shader: add(include_str!("color.wgsl"), "color.wgsl"),
            vertex,
            _canvas_module: add(include_str!("canvas.wgsl"), "canvas.wgsl"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PictureKey {
    Color,
    Stage { look: Look, samples: u32 },
}

impl SpecializedRenderPipeline for PictureLayouts {
    type Key = PictureKey;

    fn specialize(&self, key: PictureKey) -> RenderPipelineDescriptor {
        let (layout, shader, shader_defs) = match key {
            PictureKey::Color => (&self.color, &self.color_shader, Vec::new()),
            PictureKey::Stage { look, samples } => {
                let mut defs = shader_defs(0, samples);
                defs.extend(look.shader_def().map(Into::into));
                (&self.stage.0, &self.stage_shader, defs)
            }
        };
        let add = BlendComponent {
            src_factor: BlendFactor::One,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Add,
        };
        RenderPipelineDescriptor {
            label: Some(layout.label.clone()),
            layout: vec![layout.clone()],
            vertex: self.vertex.clone(),
            fragment: Some(FragmentState {
                shader: shader.clone(),
                shader_defs,
                targets: vec![Some(ColorTargetState {
                    blend: Some(BlendState {
                        color: add,
                        alpha: add,
                    }),
                    ..FORMAT.into()
                })],
                ..default()
            }),
            ..default()
        }
    }
}
