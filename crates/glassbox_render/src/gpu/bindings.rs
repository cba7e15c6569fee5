use crate::{frame::Band, heap::Heap};
use bevy::render::{
    render_resource::{binding_types::*, *},
    renderer::RenderDevice,
};

/// The layout of a pass's bind group. Bindings 0 and 1 are always the heap and the view; the pass's
/// own follow in order, from 2.
#[derive(Clone)]
pub struct Bindings(pub BindGroupLayoutDescriptor);

impl Bindings {
    /// `own` gives each further binding and the stages that see it.
    pub fn new(label: &'static str, own: &[(BindGroupLayoutEntryBuilder, ShaderStages)]) -> Self {
        let stages = ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE;
        let common = [
            (texture_2d(TextureSampleType::Uint), stages),
            (uniform_buffer_sized(false, None), stages),
        ];
        let entries: Vec<_> = (common.iter().chain(own).zip(0..))
            .map(|((entry, stages), binding)| entry.build(binding, *stages))
            .collect();
        Self(BindGroupLayoutDescriptor::new(label, &entries))
    }

    /// The bind group for one band of a frame. `own` is in the order given to [`Self::new`].
    pub fn bind<'a>(
        &self,
        (device, cache, heap): (&RenderDevice, &PipelineCache, &'a Heap),
        band: &'a Band,
        own: impl IntoIterator<Item = BindingResource<'a>>,
    ) -> BindGroup {
        let common = [heap.view().into_binding(), band.view_uniform.binding()];
        let entries: Vec<_> = (common.into_iter().chain(own).zip(0..))
            .map(|(resource, binding)| BindGroupEntry { binding, resource })
            .collect();
        let layout = cache.get_bind_group_layout(&self.0);
        device.create_bind_group(self.0.label.as_ref(), &layout, &entries)
    }
}
