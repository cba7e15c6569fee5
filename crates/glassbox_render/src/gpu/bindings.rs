use crate::{frame::Band, heap::Heap};
use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::{
        render_resource::{binding_types::*, *},
        renderer::{RenderDevice, RenderQueue},
    },
};

/// What making buffers and bind groups takes.
#[derive(SystemParam)]
pub struct Gpu<'w> {
    /// Makes them.
    pub device: Res<'w, RenderDevice>,
    /// Fills the buffers.
    pub queue: Res<'w, RenderQueue>,
    pub(crate) cache: Res<'w, PipelineCache>,
    heap: Res<'w, Heap>,
}

/// One binding of a shader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A storage buffer that is only read.
    Read,
    /// A storage buffer that only the vertex shader reads.
    ReadByVertices,
    /// A storage buffer that is written too.
    Written,
    /// A uniform buffer.
    Uniform,
    /// A uniform buffer with a dynamic offset.
    OffsetUniform,
    /// A colour texture.
    Texture,
    /// A depth texture with one sample to a pixel.
    Depth,
    /// One with more.
    MultisampledDepth,
    /// A filtering sampler.
    Sampler,
}

impl Slot {
    /// Vertex and fragment shaders may each have only a few storage buffers, so each sees its own.
    fn entry(self, binding: u32) -> BindGroupLayoutEntry {
        let late = ShaderStages::FRAGMENT | ShaderStages::COMPUTE;
        let (entry, stages) = match self {
            Self::Read => (storage_buffer_read_only_sized(false, None), late),
            Self::ReadByVertices => (
                storage_buffer_read_only_sized(false, None),
                ShaderStages::VERTEX,
            ),
            Self::Written => (storage_buffer_sized(false, None), late),
            Self::Uniform => (uniform_buffer_sized(false, None), EVERY_STAGE),
            Self::OffsetUniform => (uniform_buffer_sized(true, None), EVERY_STAGE),
            Self::Texture => (
                texture_2d(TextureSampleType::Float { filterable: true }),
                late,
            ),
            Self::Depth => (texture_depth_2d(), late),
            Self::MultisampledDepth => (texture_depth_2d_multisampled(), late),
            Self::Sampler => (sampler(SamplerBindingType::Filtering), late),
        };
        entry.build(binding, stages)
    }
}

const EVERY_STAGE: ShaderStages = ShaderStages::VERTEX_FRAGMENT.union(ShaderStages::COMPUTE);

/// The layout of a pass's bind group.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bindings {
    label: &'static str,
    sees_scene: bool,
    own: &'static [Slot],
}

impl Bindings {
    /// Bindings 0 and 1 are the heap and the view, and `own` follow from 2.
    pub const fn with_scene(label: &'static str, own: &'static [Slot]) -> Self {
        Self {
            label,
            sees_scene: true,
            own,
        }
    }

    /// Only `own`, from 0.
    pub const fn plain(label: &'static str, own: &'static [Slot]) -> Self {
        Self {
            label,
            sees_scene: false,
            own,
        }
    }

    pub(crate) fn label(&self) -> &'static str {
        self.label
    }

    pub(crate) fn layout(&self) -> BindGroupLayoutDescriptor {
        let mut entries = Vec::new();
        if self.sees_scene {
            entries.push(texture_2d(TextureSampleType::Uint).build(0, EVERY_STAGE));
            entries.push(Slot::Uniform.entry(1));
        }
        let first = entries.len() as u32;
        entries.extend((self.own.iter().zip(first..)).map(|(slot, binding)| slot.entry(binding)));
        BindGroupLayoutDescriptor::new(self.label, &entries)
    }

    /// The bind group of [`Self::with_scene`], for one band of a frame.
    pub fn bind_band<'a>(
        &self,
        gpu: &'a Gpu,
        band: &'a Band,
        own: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> BindGroup {
        let scene = [gpu.heap.view().into_binding(), band.view_uniform.binding()];
        self.bind(gpu, scene.into_iter().chain(own))
    }

    /// The bind group of [`Self::plain`].
    pub fn bind<'a>(
        &self,
        gpu: &Gpu,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> BindGroup {
        let entries: Vec<_> = (resources.into_iter().zip(0..))
            .map(|(resource, binding)| BindGroupEntry { binding, resource })
            .collect();
        let layout = gpu.cache.get_bind_group_layout(&self.layout());
        gpu.device.create_bind_group(self.label, &layout, &entries)
    }
}
