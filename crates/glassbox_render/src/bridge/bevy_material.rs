//! The bind groups and shader definitions that `bevy_material.wgsl` needs of Bevy.

use crate::{
    assembly::records::DrawFlags,
    gpu::{Bindings, Gpu},
    shade::bins::Bin,
};
use bevy::{
    ecs::system::SystemParam,
    mesh::{MeshVertexBufferLayoutRef, MeshVertexBufferLayouts, PrimitiveTopology},
    pbr::*,
    prelude::*,
    render::{
        render_resource::{binding_types::uniform_buffer, *},
        renderer::{RenderDevice, ViewQuery},
        view::{ViewUniform, ViewUniformOffset, ViewUniforms},
    },
    shader::ShaderDefVal,
};
use std::any::TypeId;

/// Groups 0 and 1 are Bevy's view and 3 its material. Ours takes the place of its meshes.
pub(crate) const GLASSBOX_GROUP: u32 = 2;

/// What a pipeline needs of a `StandardMaterial`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MaterialUse {
    pub(crate) features: StandardMaterialKey,
    /// The view's key, if Bevy's lighting is called. Otherwise only textures are read, and of the
    /// view only its uniform is bound: the rest includes the prepass textures, which we may be writing.
    pub(crate) lights: Option<MeshPipelineKey>,
}

/// Asks Bevy how it would build the pipeline of a `StandardMaterial`.
#[derive(Resource)]
pub struct BevyMaterial {
    pipeline: MaterialPipeline,
    layout: BindGroupLayoutDescriptor,
    /// Groups 0 and 1 without lights.
    unlit_view: [BindGroupLayoutDescriptor; 2],
    is_bindless: bool,
    limits: WgpuLimits,
    /// Bevy wants a vertex layout. We fetch attributes ourselves, and name them in definitions.
    positions_only: MeshVertexBufferLayoutRef,
}

impl FromWorld for BevyMaterial {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>();
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::<Vec3>::new());
        let uniform = uniform_buffer::<ViewUniform>(true).build(0, ShaderStages::FRAGMENT);
        Self {
            pipeline: world.resource::<MaterialPipeline>().clone(),
            layout: StandardMaterial::bind_group_layout_descriptor(device),
            unlit_view: [&[uniform][..], &[]]
                .map(|entries| BindGroupLayoutDescriptor::new("glassbox_unlit_view", entries)),
            limits: device.limits(),
            is_bindless: material_uses_bindless_resources::<StandardMaterial>(device),
            positions_only: mesh
                .get_mesh_vertex_buffer_layout(&mut MeshVertexBufferLayouts::default()),
        }
    }
}

impl BevyMaterial {
    fn layouts(
        &self,
        lights: Option<MeshPipelineKey>,
        ours: &Bindings,
    ) -> Vec<BindGroupLayoutDescriptor> {
        let [first, second] = match lights {
            Some(key) => {
                let view = self.pipeline.mesh_pipeline.get_view_layout(key.into());
                [view.main_layout, view.binding_array_layout]
            }
            None => self.unlit_view.clone(),
        };
        vec![first, second, ours.layout(), self.layout.clone()]
    }

    /// Whether the adapter has enough bindings for Bevy's material and lights and `ours` together.
    pub(crate) fn fits(&self, view: MeshPipelineKey, ours: &Bindings) -> bool {
        let layouts = self.layouts(Some(view), ours);
        let entries = layouts.iter().flat_map(|layout| &layout.entries);
        let [mut textures, mut uniforms, mut storage] = [0; 3];
        for entry in entries.filter(|entry| {
            entry.count.is_none() && entry.visibility.contains(ShaderStages::FRAGMENT)
        }) {
            match entry.ty {
                BindingType::Texture { .. } => textures += 1,
                BindingType::Buffer {
                    ty: BufferBindingType::Uniform,
                    ..
                } => uniforms += 1,
                BindingType::Buffer { .. } => storage += 1,
                _ => {}
            }
        }
        textures <= self.limits.max_sampled_textures_per_shader_stage
            && uniforms <= self.limits.max_uniform_buffers_per_shader_stage
            && storage <= self.limits.max_storage_buffers_per_shader_stage
    }

    /// The pipeline's layout, and the definitions that Bevy's own pipeline would have.
    pub(crate) fn specialize(
        &self,
        material: &MaterialUse,
        attributes: DrawFlags,
        ours: &Bindings,
    ) -> (Vec<BindGroupLayoutDescriptor>, Vec<ShaderDefVal>) {
        let mesh_key = material.lights.unwrap_or(MeshPipelineKey::NONE)
            | MeshPipelineKey::from_primitive_topology_and_strip_index(
                PrimitiveTopology::TriangleList,
                None,
            );
        let key = MaterialPipelineKey {
            mesh_key,
            bind_group_data: material.features,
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
        // Whichever set the material reads, Bevy is given it as the first.
        let has_uvs = attributes.intersects(DrawFlags::UVS | DrawFlags::USES_SECOND_UVS);
        let switches = [
            ("BEVY_MATERIAL", true),
            // Makes Bevy sample with the gradients that we give it.
            ("MESHLET_MESH_MATERIAL_PASS", true),
            ("BINDLESS", self.is_bindless),
            ("VERTEX_NORMALS", attributes.contains(DrawFlags::NORMALS)),
            ("VERTEX_UVS", has_uvs),
            ("VERTEX_UVS_A", has_uvs),
            ("VERTEX_TANGENTS", attributes.contains(DrawFlags::TANGENTS)),
            ("PARALLAX", attributes.contains(DrawFlags::PARALLAX)),
            (
                "MIPPED_PARALLAX",
                attributes.contains(DrawFlags::MIPPED_PARALLAX),
            ),
            // White where the mesh has none, unless a vertex program gives it some.
            ("VERTEX_COLORS", true),
        ];
        defs.extend(
            switches
                .into_iter()
                .filter(|&(_, is_on)| is_on)
                .map(|(name, _)| name.into()),
        );
        defs.push(ShaderDefVal::UInt(
            "MATERIAL_BIND_GROUP".into(),
            MATERIAL_BIND_GROUP_INDEX as u32,
        ));
        (self.layouts(material.lights, ours), defs)
    }
}

/// Bevy's bind groups, for the camera whose `Core3d` schedule is running.
#[derive(SystemParam)]
pub struct BevyBindGroups<'w, 's> {
    view: ViewQuery<'w, 's, (&'static MeshViewBindGroup, &'static ViewUniformOffset)>,
    uniforms: Res<'w, ViewUniforms>,
    allocators: Res<'w, MaterialBindGroupAllocators>,
    bevy: Res<'w, BevyMaterial>,
}

impl<'w> BevyBindGroups<'w, '_> {
    /// `None` before Bevy has written any view's uniform.
    pub fn binder<'a>(self, gpu: &'a Gpu<'a>) -> Option<MaterialBinder<'a>>
    where
        'w: 'a,
    {
        let (lit_view, offset) = self.view.into_inner();
        let uniform = BindGroupEntries::single(self.uniforms.uniforms.binding()?);
        let group = |index: usize, entries: &[BindGroupEntry]| {
            let layout = gpu
                .cache
                .get_bind_group_layout(&self.bevy.unlit_view[index]);
            gpu.device
                .create_bind_group("glassbox_unlit_view", &layout, entries)
        };
        Some(MaterialBinder {
            gpu,
            lit_view,
            unlit_view: [group(0, &uniform), group(1, &[])],
            view_offset: offset.offset,
            materials: self
                .allocators
                .into_inner()
                .get(&TypeId::of::<StandardMaterial>()),
        })
    }
}

/// Sets the bind groups of a bin's pipeline.
pub struct MaterialBinder<'a> {
    pub(crate) gpu: &'a Gpu<'a>,
    lit_view: &'a MeshViewBindGroup,
    unlit_view: [BindGroup; 2],
    view_offset: u32,
    materials: Option<&'a MaterialBindGroupAllocator>,
}

impl MaterialBinder<'_> {
    /// `material` is as in the pipeline's description. False if Bevy has no bind group for it.
    pub fn bind(
        &self,
        pass: &mut wgpu::RenderPass,
        bin: &Bin,
        material: Option<MaterialUse>,
        ours: &BindGroup,
        offsets: &[u32],
    ) -> bool {
        let Some((material, (_, group))) = material.zip(bin.material) else {
            pass.set_bind_group(0, &**ours, offsets);
            return true;
        };
        let slab = self.materials.and_then(|allocator| allocator.get(group));
        let Some(textures) = slab.as_ref().and_then(|slab| slab.bind_group()) else {
            return false;
        };
        if material.lights.is_some() {
            pass.set_bind_group(0, &*self.lit_view.main, &self.lit_view.main_offsets);
            pass.set_bind_group(1, &*self.lit_view.binding_array, &[]);
        } else {
            pass.set_bind_group(0, &*self.unlit_view[0], &[self.view_offset]);
            pass.set_bind_group(1, &*self.unlit_view[1], &[]);
        }
        pass.set_bind_group(GLASSBOX_GROUP, &**ours, offsets);
        pass.set_bind_group(MATERIAL_BIND_GROUP_INDEX as u32, &**textures, &[]);
        true
    }
}
