//! The bind groups and shader definitions that `bevy_material.wgsl` needs of Bevy.

use crate::{gpu::Bindings, shade::bins::Bin};
use bevy::{
    mesh::{MeshVertexBufferLayoutRef, MeshVertexBufferLayouts, PrimitiveTopology},
    pbr::*,
    prelude::*,
    render::{render_resource::*, renderer::RenderDevice},
    shader::ShaderDefVal,
};
use std::any::TypeId;

/// Groups 0 and 1 are Bevy's view and 3 its material. Ours takes the place of its meshes.
pub(crate) const GLASSBOX_GROUP: u32 = 2;

/// Asks Bevy how it would build the pipeline of a `StandardMaterial`.
pub(crate) struct BevyMaterial {
    pipeline: MaterialPipeline,
    layout: BindGroupLayoutDescriptor,
    is_bindless: bool,
    /// Bevy wants a vertex layout. We fetch attributes ourselves, and name them in definitions.
    positions_only: MeshVertexBufferLayoutRef,
}

impl FromWorld for BevyMaterial {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>();
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::<Vec3>::new());
        Self {
            pipeline: world.resource::<MaterialPipeline>().clone(),
            layout: StandardMaterial::bind_group_layout_descriptor(device),
            is_bindless: material_uses_bindless_resources::<StandardMaterial>(device),
            positions_only: mesh
                .get_mesh_vertex_buffer_layout(&mut MeshVertexBufferLayouts::default()),
        }
    }
}

impl BevyMaterial {
    fn layouts(&self, view: MeshPipelineKey, ours: &Bindings) -> Vec<BindGroupLayoutDescriptor> {
        let view = self.pipeline.mesh_pipeline.get_view_layout(view.into());
        vec![
            view.main_layout,
            view.binding_array_layout,
            ours.0.clone(),
            self.layout.clone(),
        ]
    }

    /// Our group has the heap where Bevy's has no texture; in all else it takes no more than Bevy's.
    pub fn fits(&self, view: MeshPipelineKey, ours: &Bindings, limits: &WgpuLimits) -> bool {
        let layouts = self.layouts(view, ours);
        let entries = layouts.iter().flat_map(|layout| &layout.entries);
        let textures = entries.filter(|entry| {
            matches!(entry.ty, BindingType::Texture { .. })
                && entry.count.is_none()
                && entry.visibility.contains(ShaderStages::FRAGMENT)
        });
        textures.count() <= limits.max_sampled_textures_per_shader_stage as usize
    }

    /// The pipeline's layout, and the definitions that Bevy's own pipeline would have.
    pub fn specialize(
        &self,
        view: MeshPipelineKey,
        features: StandardMaterialKey,
        ours: &Bindings,
    ) -> (Vec<BindGroupLayoutDescriptor>, Vec<ShaderDefVal>) {
        let mesh_key = view
            | MeshPipelineKey::from_primitive_topology_and_strip_index(
                PrimitiveTopology::TriangleList,
                None,
            );
        let key = MaterialPipelineKey {
            mesh_key,
            bind_group_data: features,
        };
        let descriptor = (self
            .pipeline
            .mesh_pipeline
            .specialize(mesh_key, &self.positions_only))
        .and_then(|mut descriptor| {
            StandardMaterial::specialize(
                &self.pipeline,
                &mut descriptor,
                &self.positions_only,
                key,
            )?;
            Ok(descriptor)
        })
        .expect("Bevy asks only for attributes that the layout has");

        let mut defs = descriptor
            .fragment
            .map(|stage| stage.shader_defs)
            .unwrap_or_default();
        defs.extend([
            "BEVY_MATERIAL".into(),
            // Makes Bevy sample with the gradients that we give it.
            "MESHLET_MESH_MATERIAL_PASS".into(),
            ShaderDefVal::UInt(
                "MATERIAL_BIND_GROUP".into(),
                MATERIAL_BIND_GROUP_INDEX as u32,
            ),
        ]);
        defs.extend(self.is_bindless.then(|| "BINDLESS".into()));
        (self.layouts(view, ours), defs)
    }
}

/// Sets a bin's bind groups. False if Bevy has none for its material.
pub(super) fn bind(
    pass: &mut wgpu::RenderPass,
    bin: &Bin,
    ours: &BindGroup,
    view: &MeshViewBindGroup,
    allocators: &MaterialBindGroupAllocators,
) -> bool {
    let Some((_, group)) = bin.material else {
        pass.set_bind_group(0, &**ours, &[]);
        return true;
    };
    let allocator = allocators.get(&TypeId::of::<StandardMaterial>());
    let slab = allocator.and_then(|allocator| allocator.get(group));
    let Some(material) = slab.as_ref().and_then(|slab| slab.bind_group()) else {
        return false;
    };
    pass.set_bind_group(0, &*view.main, &view.main_offsets);
    pass.set_bind_group(1, &*view.binding_array, &[]);
    pass.set_bind_group(GLASSBOX_GROUP, &**ours, &[]);
    pass.set_bind_group(MATERIAL_BIND_GROUP_INDEX as u32, &**material, &[]);
    true
}
