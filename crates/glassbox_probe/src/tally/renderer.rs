//! What Bevy's renderer did with each mesh entity of a view.

use super::{
    fault::{PipelineFault, PipelineState, refusal_of, state_of},
    rules::{BY_GLASSBOX, NOT_DRAWN},
};
use bevy::{
    asset::UntypedAssetId,
    ecs::entity::EntityHashMap,
    pbr::{
        MaterialVertexShader, PreparedMaterial, RenderMaterialInstances, RenderMeshInstances,
        SpecializedMaterialPipelineCache,
    },
    platform::collections::HashMap,
    prelude::*,
    render::{
        erased_render_asset::ErasedRenderAssets,
        render_resource::*,
        sync_world::{MainEntity, MainEntityHashMap},
        view::RetainedViewEntity,
    },
};
use glassbox_render::{LeftToBevy, internals::DrawList};

/// Who drew a mesh entity in one frame, or why nobody did.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Drawer<'a> {
    /// Our pipeline.
    Glassbox,
    /// One of Bevy's.
    Bevy {
        /// Its material has a vertex shader of its own, which may put it anywhere.
        moves_vertices: bool,
    },
    /// Bevy's visibility check left it out.
    Culled,
    /// Its mesh or its material is not on the GPU, or it has no material.
    Unprepared,
    /// Bevy has no pipeline to draw it with.
    Faulty(&'a PipelineFault),
}

/// A copy of Bevy's state for one view.
#[derive(Default)]
pub(super) struct Renderer {
    is_glassbox: bool,
    /// Those that passed Bevy's visibility check, in order.
    visible: Vec<Entity>,
    pipelines: MainEntityHashMap<CachedRenderPipelineId>,
    states: HashMap<CachedRenderPipelineId, PipelineState>,
    custom: EntityHashMap<CustomMaterial>,
    refusals: EntityHashMap<PipelineFault>,
}

/// Any but a `StandardMaterial`.
struct CustomMaterial {
    id: UntypedAssetId,
    moves_vertices: bool,
}

impl Renderer {
    pub fn read(
        world: &mut World,
        camera: Entity,
        list: &DrawList,
        is_glassbox: bool,
        visible: Vec<Entity>,
    ) -> Self {
        let view = RetainedViewEntity::new(camera.into(), None, 0);
        let pipelines = world
            .resource::<SpecializedMaterialPipelineCache>()
            .get(&view);
        let mut renderer = Self {
            is_glassbox,
            visible,
            pipelines: pipelines.map_or_else(default, |it| MainEntityHashMap::clone(it)),
            ..default()
        };
        let cache = world.resource::<PipelineCache>();
        for &id in renderer.pipelines.values() {
            (renderer.states.entry(id)).or_insert_with(|| state_of(cache, id));
        }
        let mut tried = HashMap::new();
        for &(entity, reason) in &list.left_to_bevy {
            if reason == LeftToBevy::CustomMaterial {
                renderer.read_custom(world, view, entity, &mut tried);
            }
        }
        renderer
    }

    fn read_custom(
        &mut self,
        world: &mut World,
        view: RetainedViewEntity,
        entity: Entity,
        tried: &mut HashMap<(UntypedAssetId, AssetId<Mesh>), Option<String>>,
    ) -> Option<()> {
        let main = MainEntity::from(entity);
        let material = (world.resource::<RenderMaterialInstances>().instances)
            .get(&main)?
            .asset_id;
        let prepared = world
            .resource::<ErasedRenderAssets<PreparedMaterial>>()
            .get(material);
        let vertex_shader = prepared.and_then(|it| it.properties.get_shader(MaterialVertexShader));
        let custom = CustomMaterial {
            id: material,
            moves_vertices: vertex_shader.is_some(),
        };
        self.custom.insert(entity, custom);
        if !self.pipelines.contains_key(&main) {
            let mesh = world
                .resource::<RenderMeshInstances>()
                .mesh_asset_id(main)?;
            let refusal = tried.entry((material, mesh));
            let message = refusal.or_insert_with(|| refusal_of(world, view, material, mesh));
            self.refusals
                .insert(entity, PipelineFault::Specialize(message.clone()?));
        }
        Some(())
    }

    pub fn material(&self, entity: Entity) -> Option<UntypedAssetId> {
        Some(self.custom.get(&entity)?.id)
    }

    fn state(&self, entity: Entity) -> Option<&PipelineState> {
        self.states
            .get(self.pipelines.get(&MainEntity::from(entity))?)
    }

    pub fn drawer(&self, list: &DrawList, entity: Entity) -> Drawer<'_> {
        let index = list.index_of(entity);
        if self.is_glassbox && index.is_some_and(|it| it < list.submitted.draws as usize) {
            return Drawer::Glassbox;
        }
        if self.visible.binary_search(&entity).is_err() || list.unseen_index_of(entity).is_some() {
            return Drawer::Culled;
        }
        match (self.state(entity), self.refusals.get(&entity)) {
            (Some(Ok(_)), _) => Drawer::Bevy {
                moves_vertices: self.custom.get(&entity).is_some_and(|it| it.moves_vertices),
            },
            (Some(Err(fault)), _) | (None, Some(fault)) => Drawer::Faulty(fault),
            (None, None) => Drawer::Unprepared,
        }
    }

    /// For each draw of `list`, and each that is unseen.
    pub fn rules(&self, list: &DrawList) -> Vec<u32> {
        let rules = list.draws.iter().map(|draw| {
            if self.is_glassbox && draw.left_to_bevy.is_none() {
                return BY_GLASSBOX;
            }
            match self.state(draw.entity) {
                Some(&Ok(rules)) if self.visible.binary_search(&draw.entity).is_ok() => rules,
                _ => NOT_DRAWN,
            }
        });
        rules.chain(list.unseen.iter().map(|_| NOT_DRAWN)).collect()
    }
}
