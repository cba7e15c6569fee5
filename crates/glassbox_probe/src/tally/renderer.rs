//! What Bevy's renderer did with each mesh entity of a view.

use bevy::{
    asset::UntypedAssetId,
    ecs::entity::EntityHashMap,
    material::key::{ErasedMaterialPipelineKey, ErasedMeshPipelineKey},
    pbr::{
        MaterialVertexShader, MeshPipelineKey, PreparedMaterial, RenderMaterialInstances,
        RenderMeshInstances, SpecializedMaterialPipelineCache, ViewKeyCache,
        alpha_mode_pipeline_key,
    },
    platform::collections::HashMap,
    prelude::*,
    render::{
        erased_render_asset::ErasedRenderAssets,
        mesh::RenderMesh,
        render_asset::RenderAssets,
        render_resource::*,
        sync_world::{MainEntity, MainEntityHashMap},
        view::RetainedViewEntity,
    },
    shader::ShaderCacheError,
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

/// Why a mesh has no pipeline.
#[derive(Debug, Clone, PartialEq)]
pub enum PipelineFault {
    /// It has not been compiled yet from these shaders.
    Waiting(Vec<Handle<Shader>>),
    /// The compiler's message, and the shaders.
    Compile(String, Vec<Handle<Shader>>),
    /// The material refused the mesh, with this message.
    Specialize(String),
}

/// Bits of a draw's rules in `tallies.wgsl`.
const BY_GLASSBOX: u32 = 1;
const BY_BEVY: u32 = 2;
const DROPS_CLOCKWISE: u32 = 4;
const DROPS_ANTICLOCKWISE: u32 = 8;
const WRITES_NO_DEPTH: u32 = 16;
const IGNORES_DEPTH: u32 = 32;

/// A copy of Bevy's state for one view.
#[derive(Default)]
pub(super) struct Renderer {
    is_glassbox: bool,
    /// Those that passed Bevy's visibility check, in order.
    visible: Vec<Entity>,
    pipelines: MainEntityHashMap<CachedRenderPipelineId>,
    /// The rules of each of those.
    states: HashMap<CachedRenderPipelineId, Result<u32, PipelineFault>>,
    /// Of the entities that have no `StandardMaterial`: the material, and whether it moves vertices.
    custom: EntityHashMap<(UntypedAssetId, bool)>,
    refusals: EntityHashMap<PipelineFault>,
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
        let moves_vertices = prepared.and_then(|it| it.properties.get_shader(MaterialVertexShader));
        self.custom
            .insert(entity, (material, moves_vertices.is_some()));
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
        Some(self.custom.get(&entity)?.0)
    }

    fn state(&self, entity: Entity) -> Option<&Result<u32, PipelineFault>> {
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
                moves_vertices: self.custom.get(&entity).is_some_and(|it| it.1),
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
                _ => 0,
            }
        });
        rules.chain(list.unseen.iter().map(|_| 0)).collect()
    }
}

fn state_of(cache: &PipelineCache, id: CachedRenderPipelineId) -> Result<u32, PipelineFault> {
    // Bevy panics if asked to describe a pipeline that was queued in this frame.
    if id.id() >= cache.pipelines().count() {
        return Err(PipelineFault::Waiting(Vec::new()));
    }
    let descriptor = cache.get_render_pipeline_descriptor(id);
    let fragment = descriptor.fragment.as_ref().map(|it| it.shader.clone());
    let mut shaders = Vec::from_iter(
        fragment
            .into_iter()
            .chain([descriptor.vertex.shader.clone()]),
    );
    shaders.dedup();
    match cache.get_render_pipeline_state(id) {
        CachedPipelineState::Ok(_) => Ok(rules_of(descriptor)),
        CachedPipelineState::Err(ShaderCacheError::ProcessShaderError(error)) => {
            Err(PipelineFault::Compile(error.inner.to_string(), shaders))
        }
        CachedPipelineState::Err(ShaderCacheError::CreateShaderModule(error)) => {
            Err(PipelineFault::Compile(error.clone(), shaders))
        }
        _ => Err(PipelineFault::Waiting(shaders)),
    }
}

fn rules_of(descriptor: &RenderPipelineDescriptor) -> u32 {
    let primitive = descriptor.primitive;
    let drops = primitive.cull_mode.map_or(0, |face| {
        match (face == Face::Back) == (primitive.front_face == FrontFace::Ccw) {
            true => DROPS_CLOCKWISE,
            false => DROPS_ANTICLOCKWISE,
        }
    });
    let depth = descriptor.depth_stencil.as_ref();
    let writes = depth.is_some_and(|depth| depth.depth_write_enabled == Some(true));
    let compare = depth.and_then(|depth| depth.depth_compare);
    let ignores = compare.is_none_or(|compare| compare == CompareFunction::Always);
    BY_BEVY | drops | (WRITES_NO_DEPTH * u32::from(!writes)) | (IGNORES_DEPTH * u32::from(ignores))
}

/// Bevy only logs why a material cannot be specialised for a mesh, so it is asked again.
fn refusal_of(
    world: &mut World,
    view: RetainedViewEntity,
    material: UntypedAssetId,
    mesh: AssetId<Mesh>,
) -> Option<String> {
    let view_key = *world.resource::<ViewKeyCache>().get(&view)?;
    let mesh = world.resource::<RenderAssets<RenderMesh>>().get(mesh)?;
    let materials = world.resource::<ErasedRenderAssets<PreparedMaterial>>();
    let properties = materials.get(material)?.properties.clone();
    let msaa = Msaa::from_samples(view_key.msaa_samples());
    let mesh_key = view_key
        | MeshPipelineKey::from_bits_retain(mesh.key_bits.bits())
        | properties
            .mesh_pipeline_key_bits
            .downcast::<MeshPipelineKey>()
        | alpha_mode_pipeline_key(properties.alpha_mode, &msaa);
    let key = ErasedMaterialPipelineKey {
        type_id: material.type_id(),
        mesh_key: ErasedMeshPipelineKey::new(mesh_key),
        material_key: properties.material_key.clone(),
    };
    let layout = mesh.layout.clone();
    let specialized = properties.base_specialize?(world, key, &layout, &properties);
    specialized.err().map(|error| error.to_string())
}
