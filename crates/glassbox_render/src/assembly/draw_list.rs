//! Decides what a view draws, and gives every triangle its id.
//!
//! An id is its draw's `first_id` plus the triangle's number in its mesh. Draws are in the order of
//! their entities' indices, so ids rise in the order of submission and are the same in every frame.

use super::{
    clusters::CLUSTER_SIZE,
    packed_mesh::PackedMesh,
    records::{DrawRecord, LinkRecord},
    scene::{Instance, Material, Scene},
};
use crate::{
    CullFaces, LeftToBevy, Shading,
    heap::{Block, Heap, cells_of},
    raster::MAX_DRAWS,
    shade::bins::Bin,
    view::View,
};
use bevy::{
    camera::visibility::RenderLayers, ecs::entity::EntityHashSet, platform::collections::HashMap,
    prelude::*, render::render_resource::Face,
};

/// Ids have 32 bits, and 0 is none.
const MAX_LINKS: usize = u32::MAX as usize / CLUSTER_SIZE;

/// A mesh entity that Glassbox draws.
#[derive(Debug, Clone, Copy)]
pub struct Draw {
    /// In the main world.
    pub entity: Entity,
    first_id: u32,
}

/// How much a draw list holds.
#[derive(Debug, Default, Clone, Copy)]
pub struct Submitted {
    /// Of all the draws' meshes.
    pub vertices: u64,
    /// Of all the draws' meshes.
    pub triangles: u64,
    /// Of all the draws' meshes.
    pub clusters: u64,
}

/// Where a draw list's records are in the heap.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Tables {
    pub draws: u32,
    pub draw_count: u32,
    pub links: u32,
}

/// The part of a view that its draw list depends on.
#[derive(Clone, PartialEq)]
pub(crate) struct ListSettings {
    layers: RenderLayers,
    faces: CullFaces,
    invert_culling: bool,
    shading: Shading,
    refusal: Option<LeftToBevy>,
}

impl ListSettings {
    pub fn of(view: &View) -> Self {
        Self {
            layers: view.layers.clone(),
            faces: view.cull.faces,
            invert_culling: view.invert_culling,
            shading: view.shading,
            refusal: view.refusal,
        }
    }
}

/// Who draws each mesh entity of a view. One whose mesh or material is still loading is in neither list.
#[derive(Default)]
pub struct DrawList {
    /// In the order of submission.
    pub draws: Vec<Draw>,
    /// In the same order.
    pub left_to_bevy: Vec<(Entity, LeftToBevy)>,
    /// The totals of `draws`.
    pub submitted: Submitted,
    pub(crate) entities: EntityHashSet,
    pub(crate) bins: Vec<Bin>,
    pub(crate) tables: Tables,
}

impl DrawList {
    /// The entity that a triangle id belongs to, and the triangle's number in its mesh.
    pub fn find(&self, id: u32) -> Option<(Entity, u32)> {
        let after = self.draws.partition_point(|draw| draw.first_id <= id);
        let draw = self.draws.get(after.checked_sub(1)?)?;
        Some((draw.entity, id - draw.first_id))
    }

    /// Also returns the heap block that holds the list's records.
    pub(crate) fn new(
        scene: &Scene,
        settings: &ListSettings,
        heap: &mut Heap,
    ) -> (Self, Option<Block>) {
        let mut instances: Vec<_> = (scene.instances.iter())
            .filter(|(_, instance)| instance.layers.intersects(&settings.layers))
            .collect();
        radsort::sort_by_key(&mut instances, |(entity, _)| entity.index_u32());

        let mut builder = Builder::default();
        for (&entity, instance) in instances {
            if let Err(reason) = builder.push(entity, instance, scene, settings) {
                builder.list.left_to_bevy.push((entity, reason));
            }
        }
        builder.upload(heap)
    }
}

#[derive(Default)]
struct Builder {
    list: DrawList,
    draws: Vec<DrawRecord>,
    links: Vec<LinkRecord>,
    bin_indices: HashMap<Bin, u32>,
}

impl Builder {
    fn push(
        &mut self,
        entity: Entity,
        instance: &Instance,
        scene: &Scene,
        settings: &ListSettings,
    ) -> Result<(), LeftToBevy> {
        settings.refusal.map_or(Ok(()), Err)?;
        let Some(material) = scene.materials.get(&instance.material?) else {
            return Ok(());
        };
        material.refusal.map_or(Ok(()), Err)?;
        let (Some(mesh), Some(binding)) = (scene.meshes.get(&instance.mesh), material.binding)
        else {
            return Ok(());
        };
        let mesh = mesh.as_ref().map_err(|&reason| reason)?;
        let clusters = mesh.cluster_count();
        if self.links.len() + clusters as usize > MAX_LINKS || self.draws.len() == MAX_DRAWS {
            return Err(LeftToBevy::TooLarge);
        }

        let bin = Bin::new(mesh.attributes, material, binding.group, settings.shading);
        let bin = *self.bin_indices.entry(bin).or_insert_with(|| {
            self.list.bins.push(bin);
            self.list.bins.len() as u32 - 1
        });
        let draw = self.draws.len() as u32;
        let first_id = (self.links.len() * CLUSTER_SIZE) as u32 + 1;
        self.links.extend((0..clusters).map(|index| LinkRecord {
            draw,
            bin,
            first_id,
            cluster: mesh.cluster_address(index),
        }));
        self.draws.push(draw_record(
            instance,
            mesh,
            material,
            *binding.slot,
            settings,
        ));

        self.list.draws.push(Draw { entity, first_id });
        self.list.submitted.vertices += u64::from(mesh.vertex_count);
        self.list.submitted.triangles += u64::from(mesh.triangle_count);
        self.list.submitted.clusters += u64::from(clusters);
        Ok(())
    }

    fn upload(self, heap: &mut Heap) -> (DrawList, Option<Block>) {
        let mut list = self.list;
        let first_link = self.draws.len() * cells_of::<DrawRecord>();
        let Some(block) = heap.allocate(first_link + self.links.len()) else {
            let mut left_to_bevy = list.left_to_bevy;
            left_to_bevy.extend(
                list.draws
                    .iter()
                    .map(|draw| (draw.entity, LeftToBevy::TooLarge)),
            );
            return (
                DrawList {
                    left_to_bevy,
                    ..default()
                },
                None,
            );
        };
        heap.write(&block, 0, &self.draws);
        heap.write(&block, first_link, &self.links);
        list.entities = list.draws.iter().map(|draw| draw.entity).collect();
        list.tables = Tables {
            draws: block.address(),
            draw_count: self.draws.len() as u32,
            links: block.address() + first_link as u32,
        };
        (list, Some(block))
    }
}

fn draw_record(
    instance: &Instance,
    mesh: &PackedMesh,
    material: &Material,
    material_slot: u32,
    settings: &ListSettings,
) -> DrawRecord {
    let culled = match settings.faces {
        CullFaces::Material => material.cull_mode,
        CullFaces::Back => Some(Face::Back),
        CullFaces::Front => Some(Face::Front),
        CullFaces::None => None,
    };
    let culls = match (culled, settings.invert_culling) {
        (Some(Face::Back), false) | (Some(Face::Front), true) => DrawRecord::CULLS_BACK,
        (Some(Face::Front), false) | (Some(Face::Back), true) => DrawRecord::CULLS_FRONT,
        (None, _) => 0,
    };
    DrawRecord {
        transform: instance.transform.0,
        triangles: mesh.triangles_address(),
        vertices: mesh.vertices_address(),
        vertex_count: mesh.vertex_count,
        flags: culls
            | (u32::from(material.double_sided) * DrawRecord::DOUBLE_SIDED)
            | (u32::from(instance.receives_shadows) * DrawRecord::RECEIVES_SHADOWS),
        material_slot,
        whole_mesh: mesh.whole_mesh_address(),
        padding: 0,
        base_color: material.base_color.to_f32_array(),
        uv_scale: material.uv_scale.to_cols_array(),
    }
}
