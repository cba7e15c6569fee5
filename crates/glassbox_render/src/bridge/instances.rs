//! Follows every mesh entity, whether or not a camera sees it.

use super::{disabling::Toggled, meshes, support::InstanceFeatures};
use crate::{
    DrawnByBevy, LineWidth, PointRadius,
    assembly::{
        records::DrawFlags,
        scene::{Appearance, Instance, Scene},
    },
    frame::Frames,
    vertex::transforms::{TransformSlot, Transforms},
    view::Role,
};
use bevy::{
    camera::visibility::{NoCpuCulling, RenderLayers, VisibilityRange},
    ecs::{query::QueryData, system::SystemParam},
    light::{NotShadowCaster, NotShadowReceiver},
    pbr::Lightmap,
    prelude::*,
    render::{Extract, mesh::RenderMesh, render_asset::ExtractedAssets},
};
use glassbox_spaces::{Mirrored, ModelMatrix};

type StandardHandle = MeshMaterial3d<StandardMaterial>;

/// Of a point or a line, in pixels.
const MAX_RADIUS: f32 = 512.0;

/// How much of the backlog is read in a frame.
const ENTITIES_PER_FRAME: usize = 8192;
/// Copying and packing this many of a mesh's vertices takes about as long as reading an entity.
const VERTICES_PER_ENTITY: usize = 8;

#[derive(QueryData)]
struct MeshEntity {
    entity: Entity,
    mesh: &'static Mesh3d,
    model: &'static ModelMatrix,
    visibility: &'static InheritedVisibility,
    material: Option<&'static StandardHandle>,
    layers: Option<&'static RenderLayers>,
    range: Option<&'static VisibilityRange>,
    line_width: Option<&'static LineWidth>,
    point_radius: Option<&'static PointRadius>,
    not_shadow_caster: Has<NotShadowCaster>,
    not_shadow_receiver: Has<NotShadowReceiver>,
    is_mirrored: Has<Mirrored>,
    skips_cpu_culling: Has<NoCpuCulling>,
    features: InstanceFeatures,
}

impl MeshEntityItem<'_, '_> {
    fn to_instance(&self, transform: TransformSlot) -> Instance {
        let radius = |radius: Option<f32>| {
            radius
                .filter(|&radius| radius > 0.0)
                .map_or(0.0, |radius| radius.min(MAX_RADIUS))
        };
        let range_flags = self.range.map(|range| {
            DrawFlags::RANGED
                | DrawFlags::CROSSFADES.when(!range.is_abrupt())
                | DrawFlags::RANGE_FROM_CENTER.when(range.use_aabb)
        });
        Instance {
            transform,
            layers: match self.visibility.get() {
                true => self.layers.cloned().unwrap_or_default(),
                false => RenderLayers::none(),
            },
            casts_shadows: !self.not_shadow_caster,
            skips_cpu_culling: self.skips_cpu_culling,
            appearance: Appearance {
                mesh: self.mesh.id(),
                material: self.material.map(|material| material.id()),
                refusal: self.features.refusal(),
                flags: range_flags.unwrap_or_default()
                    | DrawFlags::RECEIVES_SHADOWS.when(!self.not_shadow_receiver)
                    | DrawFlags::FRONT_IS_CLOCKWISE.when(self.is_mirrored),
                line_radius: radius(self.line_width.map(|width| width.0 / 2.0)),
                point_radius: radius(self.point_radius.map(|radius| radius.0)),
                range: self.range.map_or([0.0; 4], |range| {
                    [
                        range.start_margin.start,
                        range.start_margin.end,
                        range.end_margin.start,
                        range.end_margin.end,
                    ]
                }),
            },
        }
    }
}

/// The mesh entities whose `T` came, went or changed.
#[derive(SystemParam)]
struct Watched<'w, 's, T: Component> {
    changed: Query<'w, 's, Entity, (With<Mesh3d>, Changed<T>)>,
    removed: RemovedComponents<'w, 's, T>,
}

impl<T: Component> Watched<'_, '_, T> {
    fn report(&mut self, entities: &mut Vec<Entity>) {
        entities.extend(self.changed.iter().chain(self.removed.read()));
    }
}

#[derive(SystemParam)]
pub(super) struct MeshEntities<'w, 's> {
    all: Query<'w, 's, MeshEntity>,
    moved: Query<'w, 's, (Entity, Ref<'static, ModelMatrix>), Changed<ModelMatrix>>,
    mesh: Watched<'w, 's, Mesh3d>,
    visibility: Watched<'w, 's, InheritedVisibility>,
    material: Watched<'w, 's, StandardHandle>,
    layers: Watched<'w, 's, RenderLayers>,
    range: Watched<'w, 's, VisibilityRange>,
    line_width: Watched<'w, 's, LineWidth>,
    point_radius: Watched<'w, 's, PointRadius>,
    not_shadow_caster: Watched<'w, 's, NotShadowCaster>,
    not_shadow_receiver: Watched<'w, 's, NotShadowReceiver>,
    mirrored: Watched<'w, 's, Mirrored>,
    no_cpu_culling: Watched<'w, 's, NoCpuCulling>,
    toggled: MessageReader<'w, 's, Toggled>,
    marked: Watched<'w, 's, DrawnByBevy>,
    lightmap: Watched<'w, 's, Lightmap>,
    assets: Res<'w, Assets<Mesh>>,
}

impl MeshEntities<'_, '_> {
    /// Adds the entities whose [`Instance`] may differ from last frame's.
    fn report(&mut self, entities: &mut Vec<Entity>) {
        self.mesh.report(entities);
        self.visibility.report(entities);
        self.material.report(entities);
        self.layers.report(entities);
        self.range.report(entities);
        self.line_width.report(entities);
        self.point_radius.report(entities);
        self.not_shadow_caster.report(entities);
        self.not_shadow_receiver.report(entities);
        self.mirrored.report(entities);
        self.no_cpu_culling.report(entities);
        entities.extend(self.toggled.read().map(|toggled| toggled.0));
        self.marked.report(entities);
        self.lightmap.report(entities);
    }

    /// Adds, replaces or removes an entity's [`Instance`]. Gives its mesh, if it now has one.
    fn read(
        &self,
        entity: Entity,
        scene: &mut Scene,
        transforms: &mut Transforms,
    ) -> Option<AssetId<Mesh>> {
        let old = scene.instances.remove(&entity);
        let item = self.all.get(entity).ok();
        let Some(item) = item.filter(|item| item.visibility.get() || scene.follows_hidden) else {
            transforms.remove(old?.transform);
            scene.revise();
            return None;
        };
        let new = item.to_instance(match &old {
            Some(old) => old.transform,
            None => transforms.insert(item.model.world_from_local),
        });
        if old.as_ref() != Some(&new) {
            scene.revise();
        }
        scene.instances.insert(entity, new);
        Some(item.mesh.id())
    }
}

pub(super) fn extract_instances(
    mut entities: Extract<MeshEntities>,
    extracted_meshes: Res<ExtractedAssets<RenderMesh>>,
    frames: Res<Frames>,
    mut scene: ResMut<Scene>,
    mut transforms: ResMut<Transforms>,
) {
    let was_followed = std::mem::replace(&mut scene.is_followed, !frames.is_empty());
    if !scene.is_followed {
        if was_followed {
            scene.instances = default();
            scene.wanted_meshes = default();
            scene.backlog = default();
            *transforms = default();
        }
        return;
    }
    transforms.begin_frame(frames.values().any(|frame| frame.view.motion.is_some()));

    let follows_hidden = frames.values().any(|frame| frame.view.lists_unseen);
    let followed_hidden = std::mem::replace(&mut scene.follows_hidden, follows_hidden);
    let mut changed = Vec::new();
    if was_followed {
        entities.report(&mut changed);
        if follows_hidden != followed_hidden {
            let hidden = entities.all.iter().filter(|item| !item.visibility.get());
            changed.extend(hidden.map(|item| item.entity));
        }
        for (entity, model) in &entities.moved {
            match scene.instances.get(&entity) {
                Some(instance) => transforms.set(instance.transform, model.world_from_local),
                None => changed.extend(model.is_added().then_some(entity)),
            }
        }
        changed.sort_unstable();
        changed.dedup();
    } else {
        scene.backlog = entities.all.iter().map(|item| item.entity).collect();
        scene.backlog.reverse();
        let count = scene.backlog.len();
        scene.instances.reserve(count);
    }

    // While no picture waits for the scene, reading it is spread over frames.
    let is_awaited = frames
        .values()
        .any(|frame| frame.view.role != Role::Listing);
    let mut budget = if is_awaited {
        usize::MAX
    } else {
        ENTITIES_PER_FRAME
    };
    let mut changed = changed.into_iter();
    while let Some(entity) = changed
        .next()
        .or_else(|| scene.backlog.pop_if(|_| budget > 0))
    {
        let vertices = (entities.read(entity, &mut scene, &mut transforms)).map_or(0, |mesh| {
            meshes::want(mesh, &mut scene, &entities.assets, &extracted_meshes)
        });
        budget = budget.saturating_sub(1 + vertices / VERTICES_PER_ENTITY);
    }
}
