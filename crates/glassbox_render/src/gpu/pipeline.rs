//! Our pipelines as plain values, which are also the keys that they are cached by.

use super::{Bindings, Variant};
use crate::bridge::bevy_material::{BevyMaterial, GLASSBOX_GROUP, MaterialUse};
use bevy::{core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT, prelude::*, render::render_resource::*};

/// A file's path, as given to `add_shaders!`, and an entry point in it.
pub type Entry = (&'static str, &'static str);

/// The vertex shader of a pass over the whole viewport. Draw three vertices.
pub const FULL_SCREEN: Entry = ("gpu/full_screen.wgsl", "vertex");

/// A compute shader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kernel(pub Entry, pub Bindings);

impl Kernel {
    pub(super) fn describe(&self, variant: Variant) -> ComputePipelineDescriptor {
        let Self((path, entry_point), bindings) = *self;
        ComputePipelineDescriptor {
            label: Some(format!("glassbox_{entry_point}").into()),
            layout: vec![bindings.layout()],
            shader: variant.library.handle(path),
            shader_defs: variant.shader_defs(0),
            entry_point: Some(entry_point.into()),
            ..default()
        }
    }
}

/// What a pass does with its depth attachment.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum DepthUse {
    /// Keeps the fragments that are at least as near.
    Test,
    /// The same, and stores their depth.
    TestAndWrite,
}

/// A render pipeline.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Drawing {
    /// The vertex shader.
    pub vertex: Entry,
    /// The fragment shader; `None` for depth alone.
    pub fragment: Option<Entry>,
    /// Our bind group.
    pub bindings: Bindings,
    /// What both shaders are specialised for.
    pub variant: Variant,
    /// One more shader definition.
    pub definition: Option<&'static str>,
    /// The colour attachments.
    pub targets: Vec<Option<ColorTargetState>>,
    /// Of the attachments.
    pub samples: u32,
    /// What is done with a depth attachment.
    pub depth: Option<DepthUse>,
    /// Which side is dropped, where the front is anticlockwise.
    pub cull: Option<Face>,
    /// What it needs of Bevy's material and lights.
    pub material: Option<MaterialUse>,
}

impl Drawing {
    /// A pass over the whole viewport, into one attachment with one sample.
    pub fn full_screen(
        fragment: Entry,
        bindings: Bindings,
        variant: Variant,
        target: impl Into<ColorTargetState>,
    ) -> Self {
        Self {
            vertex: FULL_SCREEN,
            fragment: Some(fragment),
            cull: None,
            bindings,
            variant,
            definition: None,
            targets: vec![Some(target.into())],
            samples: 1,
            depth: None,
            material: None,
        }
    }

    pub(super) fn describe(&self, bevy: &BevyMaterial) -> RenderPipelineDescriptor {
        let (layout, mut defs, group) = match &self.material {
            Some(material) => {
                let (layout, defs) =
                    bevy.specialize(material, self.variant.flags_of_all, &self.bindings);
                (layout, defs, GLASSBOX_GROUP)
            }
            None => (vec![self.bindings.layout()], Vec::new(), 0),
        };
        let ours = self.variant.shader_defs(group);
        defs.extend(ours.iter().cloned().chain(self.definition.map(Into::into)));
        RenderPipelineDescriptor {
            label: Some(self.bindings.label().into()),
            layout,
            vertex: VertexState {
                shader: self.variant.library.handle(self.vertex.0),
                // With the same definitions, one file is compiled once.
                shader_defs: if self.fragment.is_some_and(|(path, _)| path == self.vertex.0) {
                    defs.clone()
                } else {
                    ours
                },
                entry_point: Some(self.vertex.1.into()),
                ..default()
            },
            primitive: PrimitiveState {
                cull_mode: self.cull,
                ..default()
            },
            fragment: self.fragment.map(|(path, entry_point)| FragmentState {
                shader: self.variant.library.handle(path),
                shader_defs: defs,
                entry_point: Some(entry_point.into()),
                targets: self.targets.clone(),
            }),
            depth_stencil: self.depth.map(|depth| DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(depth == DepthUse::TestAndWrite),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState {
                count: self.samples,
                ..default()
            },
            ..default()
        }
    }
}

/// Begins a render pass that clears `target` to `color` first.
pub fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    label: &str,
    target: &TextureView,
    color: LinearRgba,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(RenderPassColorAttachment {
            view: target,
            depth_slice: None,
            resolve_target: None,
            ops: Operations {
                load: LoadOp::Clear(color.into()),
                store: StoreOp::Store,
            },
        })],
        ..default()
    })
}
