//! Draws opaque meshes into the cascades of directional lights, if they are dense or a vertex program
//! moves them. Bevy draws the other casters, and all other shadow maps.

use crate::{
    frame::{Frame, Frames},
    gpu::Gpu,
    view::{Role, View},
};
use bevy::{
    camera::visibility::RenderLayers,
    light::DirectionalLightShadowMap,
    pbr::{ExtractedDirectionalLight, ShadowView, ViewLightEntities},
    prelude::*,
    render::{
        render_resource::StoreOp,
        renderer::{RenderContext, ViewQuery},
        sync_world::MainEntity,
        view::{ExtractedView, RenderExtractedShadowMapVisibleEntities, RetainedViewEntity},
    },
};
use glassbox_spaces::ViewportMatrix;
use std::any::TypeId;

/// With fewer triangles than this, copying our depth into the maps takes longer than it saves.
const LEAST_TRIANGLES: u64 = 500_000;

/// The visibility buffer of a larger map would take more than 128 MiB.
const LARGEST_MAP: u32 = 4096;

/// What lies between a cascade and the sun casts shadows too, and Bevy flattens it onto the near
/// plane. We move that plane out to this many times the cascade's depth, and flatten afterwards.
const DEPTH_REACH: f32 = 1024.0;

pub(super) fn add_shadow_views(
    lights: Query<(&MainEntity, &ExtractedDirectionalLight, &RenderLayers)>,
    cameras: Query<&MainEntity>,
    map: Option<Res<DirectionalLightShadowMap>>,
    mut frames: ResMut<Frames>,
) {
    let mut last = std::mem::take(&mut frames.shadows);
    let size = map
        .map(|map| map.size as u32)
        .filter(|&size| size <= LARGEST_MAP);
    let viewport = URect::from_corners(UVec2::ZERO, UVec2::splat(size.unwrap_or(0)));
    for (&entity, light, layers) in lights
        .iter()
        .filter(|(_, light, _)| light.shadow_maps_enabled && !viewport.is_empty())
    {
        for (&camera, cascades) in &light.cascades {
            let Ok(&camera) = cameras.get(camera) else {
                continue;
            };
            // By the last frame's list, as this frame's is not made yet.
            let is_ours = |frame: &&Frame| {
                frame.view.role == Role::Camera
                    && frame.view.layers.intersects(layers)
                    && (frame.list.submitted.triangles >= LEAST_TRIANGLES
                        || frame.view.programs.has_vertex)
            };
            let Some(seen) = frames
                .get(&camera.id())
                .filter(is_ours)
                .map(|frame| frame.view.clone())
            else {
                continue;
            };
            for (cascade, index) in cascades.iter().zip(0..) {
                let view = seen.for_shadows(cascade.clip_from_world, viewport, layers);
                let key = RetainedViewEntity::new(entity, Some(camera), index);
                frames
                    .shadows
                    .insert(key, Frame::renewed(last.remove(&key), view));
            }
        }
    }
}

impl View {
    fn for_shadows(&self, clip_from_world: Mat4, viewport: URect, layers: &RenderLayers) -> Self {
        Self {
            view_from_world: Mat4::IDENTITY,
            clip_from_view: Mat4::from_scale(vec3(1.0, 1.0, 1.0 / DEPTH_REACH)) * clip_from_world,
            window_from_ndc: ViewportMatrix::new(viewport).window_from_ndc,
            viewport,
            output: viewport,
            samples: 1,
            averages_samples: false,
            stages: default(),
            probes: default(),
            role: Role::Shadow,
            layers: layers.clone(),
            invert_culling: false,
            programs: match self.programs.has_vertex {
                true => self.programs,
                false => default(),
            },
            motion: None,
            ..self.clone()
        }
    }
}

/// Bevy refills these lists in every frame.
pub(super) fn take_casters(
    frames: Res<Frames>,
    mut lights: Query<&mut RenderExtractedShadowMapVisibleEntities>,
) {
    if frames.shadows.is_empty() {
        return;
    }
    for mut light in &mut lights {
        for (key, visible) in &mut light.subviews {
            if let Some(frame) = frames.shadows.get(key).filter(|frame| frame.is_planned())
                && let Some(meshes) = visible.classes.get_mut(&TypeId::of::<Mesh3d>())
            {
                meshes
                    .entities
                    .retain(|(_, entity)| !frame.list.entities.contains(&entity.id()));
            }
        }
    }
}

pub(super) fn draw_shadows(
    camera: ViewQuery<&ViewLightEntities>,
    maps: Query<(&ShadowView, &ExtractedView)>,
    frames: Res<Frames>,
    gpu: Gpu,
    mut context: RenderContext,
) {
    for (map, view) in maps.iter_many(&camera.into_inner().lights) {
        if let Some(frame) = frames.shadows.get(&view.retained_view_entity) {
            let encoder = context.command_encoder();
            frame.rasterize(encoder, &gpu, None);
            frame.resolve_depth(encoder, &gpu, || {
                map.depth_attachment.get_attachment(StoreOp::Store)
            });
        }
    }
}
