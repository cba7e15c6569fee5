//! Turns each active `Glassbox` camera into a [`View`].

use super::{
    lights::SceneLights,
    support::{AppFeatures, CameraFeatures},
};
use crate::{
    Lighting, Cull, Glassbox, Raster, Shading,
    frame::{Frame, Frames},
    shade::lights::Lights,
    view::View,
};
use bevy::{
    camera::visibility::RenderLayers,
    ecs::query::QueryData,
    pbr::{MeshPipelineKey, ViewKeyCache},
    prelude::*,
    render::{Extract, view::RetainedViewEntity},
};
use glassbox_spaces::{ProjectionMatrix, ViewMatrix, ViewportMatrix};

#[derive(QueryData)]
pub(super) struct GlassboxCamera {
    entity: Entity,
    camera: &'static Camera,
    view: &'static ViewMatrix,
    projection: &'static ProjectionMatrix,
    viewport: &'static ViewportMatrix,
    layers: Option<&'static RenderLayers>,
    // Required components can still be removed; the stage then has its defaults.
    cull: Option<&'static Cull>,
    raster: Option<&'static Raster>,
    shading: Option<&'static Shading>,
    ambient_floor: Option<&'static Lighting>,
    features: CameraFeatures,
}

impl GlassboxCameraItem<'_, '_> {
    /// `None` for a camera that draws nothing.
    fn to_view(&self, lights: &SceneLights, app: &AppFeatures) -> Option<View> {
        let target = URect::from_corners(UVec2::ZERO, self.camera.physical_target_size()?);
        let viewport = self.camera.physical_viewport_rect()?.intersect(target);
        if !self.camera.is_active || viewport.is_empty() {
            return None;
        }
        let layers = self.layers.cloned().unwrap_or_default();
        let shading = self.shading.copied().unwrap_or_default();
        let lights = match shading {
            Shading::Lambert => Lights::new(
                lights.on(&layers),
                self.view.view_from_world.inverse().w_axis.xyz(),
                self.ambient_floor.copied().unwrap_or_default().ambient_floor,
            ),
            _ => default(),
        };
        Some(View {
            view_from_world: self.view.view_from_world,
            clip_from_view: self.projection.clip_from_view,
            window_from_ndc: self.viewport.window_from_ndc,
            viewport,
            samples: self.features.msaa.samples(),
            instrumented: false,
            layers,
            cull: self.cull.copied().unwrap_or_default(),
            invert_culling: self.camera.invert_culling,
            raster: self.raster.copied().unwrap_or_default(),
            shading,
            lights,
            bevy_key: MeshPipelineKey::NONE,
            refusal: app.refusal().or(self.features.refusal()),
        })
    }
}

pub(super) fn extract_views(
    cameras: Extract<Query<GlassboxCamera, With<Glassbox>>>,
    lights: Extract<SceneLights>,
    app: AppFeatures,
    mut frames: ResMut<Frames>,
) {
    let mut previous = std::mem::take(&mut *frames);
    for camera in &cameras {
        let Some(view) = camera.to_view(&lights, &app) else {
            continue;
        };
        let frame = match previous.remove(&camera.entity) {
            Some(mut frame) => {
                frame.view = view;
                frame
            }
            None => Frame::new(view),
        };
        frames.insert(camera.entity, frame);
    }
}

/// Bevy works out a view's key after extraction. A camera without one is not drawn at all.
pub(super) fn read_view_keys(keys: Res<ViewKeyCache>, mut frames: ResMut<Frames>) {
    frames.retain(|&camera, frame| {
        let key = keys.get(&RetainedViewEntity::new(camera.into(), None, 0));
        key.map(|&key| frame.view.bevy_key = key).is_some()
    });
}
