//! Decides what a view draws, and writes the records of its [`DrawList`].

use super::{
    clusters::CLUSTER_SIZE,
    draw_list::{Draw, DrawList},
    list_settings::ListSettings,
    packed_mesh::PackedMesh,
    records::{DrawFlags, DrawRecord, LinkRecord, StyleRecord},
    scene::{Appearance, Instance, Material, Scene},
    style::style_record,
};
use crate::{
    LeftToBevy,
    heap::{Block, Heap, cells_of},
    raster::{MAX_DRAWS, rounds::round_of},
    shade::bins::Bin,
    vertex::poses::{Pose, Poses},
};
use bevy::{platform::collections::HashMap, prelude::*, render::render_resource::Face};

/// Ids have 32 bits, and 0 is none.
const MAX_LINKS: usize = u32::MAX as usize / CLUSTER_SIZE;

/// With no more materials than this, each has bins of its own. All the pixels of a draw call then
/// read the same one, which is much cheaper than a choice for each pixel.
const MOST_LONE_MATERIALS: usize = 64;

/// Likewise each of so few meshes. A tile is scanned once for each bin that shows in it.
const MOST_LONE_DRAWS: usize = 16;

impl ListSettings {
    /// Also returns the heap block that holds the list's records.
    pub fn build(
        &self,
        scene: &Scene,
        poses: &Poses,
        heap: &mut Heap,
    ) -> (DrawList, Option<Block>) {
        let mut instances: Vec<_> = (scene.instances.iter())
            .filter(|(_, instance)| instance.layers.intersects(&self.layers))
            .filter(|(_, instance)| {
                !self.is_shadow || (instance.casts_shadows && !instance.skips_cpu_culling)
            })
            .collect();
        radsort::sort_by_key(&mut instances, |(entity, _)| entity.index_u32());

        let mut builder = Builder::new(scene, poses, self, instances.len() <= MOST_LONE_DRAWS);
        for (&entity, instance) in instances {
            if let Err(reason) = builder.push(entity, instance, None) {
                builder.list.left_to_bevy.push((entity, reason));
            }
        }
        builder.list.submitted = builder.list.listed;
        builder.lists_witnesses = true;
        if self.has_witnesses {
            for (entity, reason) in builder.list.left_to_bevy.clone() {
                // One that cannot be listed is still left to Bevy for its first reason.
                let _ = builder.push(entity, &scene.instances[&entity], Some(reason));
            }
        }
        let listed = builder.list.listed;
        if self.has_witnesses && self.has_unseen {
            let unseen =
                (scene.instances.iter()).filter(|(_, it)| !it.layers.intersects(&self.layers));
            let mut unseen = Vec::from_iter(unseen);
            radsort::sort_by_key(&mut unseen, |(entity, _)| entity.index_u32());
            for (&entity, instance) in unseen {
                let _ = builder.push(entity, instance, None);
            }
        }
        let list = &mut builder.list;
        list.unseen = list.draws.split_off(listed.draws as usize);
        list.measured = std::mem::replace(&mut list.listed, listed);
        builder.upload(heap)
    }
}

/// What the draws of one [`Appearance`] have in common.
#[derive(Clone, Copy)]
struct Described<'a> {
    mesh: &'a PackedMesh,
    flags: DrawFlags,
    style: u32,
    bin: u32,
}

struct Builder<'a> {
    scene: &'a Scene,
    poses: &'a Poses,
    settings: &'a ListSettings,
    has_lone_draws: bool,
    list: DrawList,
    draws: Vec<DrawRecord>,
    styles: Vec<StyleRecord>,
    links: Vec<LinkRecord>,
    style_indices: HashMap<[u32; size_of::<StyleRecord>() / 4], u32>,
    bin_indices: HashMap<Bin, u32>,
    /// Set once all that the view draws is in the list.
    lists_witnesses: bool,
    /// Copies are mostly spawned one after another.
    last: Option<((Appearance, Option<Pose>, bool), Described<'a>)>,
}

impl<'a> Builder<'a> {
    fn new(
        scene: &'a Scene,
        poses: &'a Poses,
        settings: &'a ListSettings,
        has_lone_draws: bool,
    ) -> Self {
        Self {
            has_lone_draws,
            scene,
            poses,
            settings,
            list: default(),
            draws: Vec::new(),
            styles: Vec::new(),
            links: Vec::new(),
            style_indices: default(),
            bin_indices: default(),
            lists_witnesses: false,
            last: None,
        }
    }

    /// `Ok(None)` while its mesh or material is loading.
    fn describe(
        &mut self,
        appearance: &Appearance,
        pose: Option<Pose>,
        is_witness: bool,
    ) -> Result<Option<Described<'a>>, LeftToBevy> {
        let material = match appearance.material.map(|id| self.scene.materials.get(&id)) {
            Some(Some(material)) if material.prepared.is_some() => Some(material),
            Some(_) => return Ok(None),
            None => None,
        };
        if !is_witness {
            self.refusal(appearance, material).map_or(Ok(()), Err)?;
        }
        let Some(mesh) = self.scene.meshes.get(&appearance.mesh) else {
            return Ok(None);
        };
        let mesh = mesh.as_ref().map_err(|&reason| reason)?;

        let pose = pose.unwrap_or_default();
        let morph_count = mesh.morph_count.min(pose.weight_count);
        let is_mirrored = appearance.flags.contains(DrawFlags::FRONT_IS_CLOCKWISE);
        let cull_mode = material.map_or(Some(Face::Back), |material| material.cull_mode);
        let mut flags = mesh.flags
            | material.map_or(default(), Material::draw_flags)
            | (appearance.flags - DrawFlags::FRONT_IS_CLOCKWISE)
            | self.settings.sides(cull_mode, is_mirrored)
            | DrawFlags::SKINNED
                .when(pose.joint_count > 0 && mesh.flags.contains(DrawFlags::JOINT_WEIGHTS))
            | DrawFlags::MORPHED.when(morph_count > 0)
            | DrawFlags::WITNESS.when(is_witness);
        flags -= DrawFlags::USES_SECOND_UVS.when(!flags.contains(DrawFlags::SECOND_UVS));
        let has_relief =
            self.settings.is_pbr && flags.contains(DrawFlags::UVS | DrawFlags::TANGENTS);
        flags -= DrawFlags::RELIEF.when(!has_relief);
        flags -= DrawFlags::CULLS.when(flags.intersects(DrawFlags::STROKES));

        // Bevy goes on drawing the shadows of these.
        if self.settings.is_shadow
            && flags.intersects(
                DrawFlags::STROKES | DrawFlags::FRAGMENTS | DrawFlags::FRONT_IS_CLOCKWISE,
            )
        {
            return Ok(None);
        }

        let style = style_record(appearance, material, morph_count);
        let style = *self
            .style_indices
            .entry(bytemuck::cast(style))
            .or_insert_with(|| {
                self.styles.push(style);
                self.styles.len() as u32 - 1
            });
        let bin = material
            .filter(|_| !is_witness)
            .map_or(u32::MAX, |material| {
                let is_alone =
                    self.has_lone_draws || self.scene.materials.len() <= MOST_LONE_MATERIALS;
                let bin = Bin {
                    draw: self.has_lone_draws.then_some(self.draws.len() as u32),
                    ..Bin::new(flags, material, self.settings.is_pbr, is_alone)
                };
                *self.bin_indices.entry(bin).or_insert_with(|| {
                    self.list.bins.push(bin);
                    self.list.bins.len() as u32 - 1
                })
            });
        Ok(Some(Described {
            mesh,
            flags,
            style,
            bin,
        }))
    }

    fn refusal(&self, appearance: &Appearance, material: Option<&Material>) -> Option<LeftToBevy> {
        let Some(material) = material else {
            return Some(LeftToBevy::CustomMaterial);
        };
        let is_deferred = material
            .prepared
            .is_some_and(|prepared| prepared.is_deferred);
        (material
            .refusal
            .or(self.settings.refusal)
            .or(appearance.refusal))
        .or_else(|| {
            (is_deferred && !self.settings.is_preview)
                .then_some(LeftToBevy::MaterialFeature("deferred rendering"))
        })
    }

    fn push(
        &mut self,
        entity: Entity,
        instance: &Instance,
        left_to_bevy: Option<LeftToBevy>,
    ) -> Result<(), LeftToBevy> {
        let key = (
            instance.appearance,
            self.poses.of(entity),
            self.lists_witnesses,
        );
        let described = match self.last {
            Some((last, described)) if last == key => Some(described),
            _ => self.describe(&key.0, key.1, key.2)?,
        };
        let Some(described) = described else {
            return Ok(());
        };
        self.last = (!self.has_lone_draws).then_some((key, described));
        let Described {
            mesh,
            flags,
            style,
            bin,
        } = described;
        let clusters = mesh.cluster_count();
        if self.links.len() + clusters as usize > MAX_LINKS || self.draws.len() == MAX_DRAWS {
            return Err(LeftToBevy::TooLarge);
        }

        let (list, draw, first_link) = (
            &mut self.list,
            self.draws.len() as u32,
            self.links.len() as u32,
        );
        let first_id = first_link * CLUSTER_SIZE as u32 + 1;
        self.links.extend((0..clusters).map(|index| LinkRecord {
            draw,
            bin,
            first_id,
            cluster: mesh.cluster_address(index),
        }));
        self.draws.push(DrawRecord {
            transform: instance.transform.0,
            triangles: mesh.triangles_address(),
            vertices: mesh.vertices_address(),
            vertex_count: mesh.vertex_count,
            flags: flags.bits(),
            style,
            whole_mesh: mesh.whole_mesh_address(),
            pose: key.1.map_or(0, |pose| pose.offset),
        });
        if !self.lists_witnesses {
            list.entities.insert(entity);
            list.unculled_entities
                .extend(instance.skips_cpu_culling.then_some(entity));
            for index in (0..clusters).take_while(|_| flags.contains(DrawFlags::MASKED)) {
                let triangles =
                    (mesh.triangle_count - index * CLUSTER_SIZE as u32).min(CLUSTER_SIZE as u32);
                *list
                    .masked
                    .entry((round_of(first_link + index), bin))
                    .or_default() += triangles;
            }
        }
        list.draws.push(Draw {
            entity,
            triangles_before: list.listed.triangles,
            left_to_bevy,
            first_id,
            triangle_count: mesh.triangle_count,
            flags,
            bin,
        });
        list.listed.draws += 1;
        list.listed.vertices += u64::from(mesh.vertex_count);
        list.listed.triangles += u64::from(mesh.triangle_count);
        list.listed.clusters += clusters;
        list.listed.flags |= flags;
        Ok(())
    }

    fn upload(mut self, heap: &mut Heap) -> (DrawList, Option<Block>) {
        let mut list = self.list;
        let first_style = self.draws.len() * cells_of::<DrawRecord>();
        let first_link = first_style + self.styles.len() * cells_of::<StyleRecord>();
        let Some(block) = heap.allocate(first_link + self.links.len()) else {
            let mut left_to_bevy = std::mem::take(&mut list.left_to_bevy);
            left_to_bevy.extend(
                (list.submitted_draws().iter()).map(|draw| (draw.entity, LeftToBevy::TooLarge)),
            );
            return (
                DrawList {
                    left_to_bevy,
                    ..default()
                },
                None,
            );
        };
        for draw in &mut self.draws {
            draw.style = first_style as u32 + draw.style * cells_of::<StyleRecord>() as u32;
        }
        heap.write(&block, 0, &self.draws);
        heap.write(&block, first_style, &self.styles);
        heap.write(&block, first_link, &self.links);
        list.draws_address = block.address();
        list.links_address = block.address() + first_link as u32;
        (list, Some(block))
    }
}
