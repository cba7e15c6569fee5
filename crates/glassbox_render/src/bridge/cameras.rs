//! Turns each active camera with `Glassbox` or `Preview` into a [`View`].

use super::{
    lights::SceneLights,
    support::{AppFeatures, CameraFeatures},
};
use crate::{
    Assembly, Clip, Cull, Depth, Glassbox, Interpolate, Lighting, Present, Preview, Raster,
    Shading,
    frame::Frames,
    program::Libraries,
    shade::lights::strongest,
    view::{Listed, Role, Stages, View, stills::Stills},
};
use bevy::{
    camera::{Camera3dDepthLoadOp, visibility::RenderLayers},
    core_pipeline::prepass::MotionVectorPrepass,
    ecs::{query::QueryData, system::SystemParam},
    pbr::MeshPipelineKey,
    prelude::*,
    render::Extract,
};
use glassbox_spaces::{ProjectionMatrix, ViewMatrix, ViewportMatrix};

/// Required components can still be removed; the stage then has its defaults.
#[derive(QueryData)]
pub(super) struct StageSettings {
    assembly: Option<&'static Assembly>,
    clip: Option<&'static Clip>,
    cull: Option<&'static Cull>,
    raster: Option<&'static Raster>,
    interpolate: Option<&'static Interpolate>,
    depth: Option<&'static Depth>,
    shading: Option<&'static Shading>,
    lighting: Option<&'static Lighting>,
    present: Option<&'static Present>,
}

impl StageSettingsItem<'_, '_> {
    fn to_stages(&self) -> Stages {
        Stages {
            assembly: self.assembly.copied().unwrap_or_default(),
            clip: self.clip.copied().unwrap_or_default(),
            cull: self.cull.copied().unwrap_or_default(),
            raster: self.raster.copied().unwrap_or_default(),
            interpolate: self.interpolate.copied().unwrap_or_default(),
            depth: self.depth.copied().unwrap_or_default(),
            shading: self.shading.copied().unwrap_or_default(),
            lighting: self.lighting.copied().unwrap_or_default(),
            present: self.present.cloned().unwrap_or_default(),
        }
    }
}

#[derive(QueryData)]
pub(super) struct GlassboxCamera {
    entity: Entity,
    camera: &'static Camera,
    camera_3d: &'static Camera3d,
    view: &'static ViewMatrix,
    projection: &'static ProjectionMatrix,
    viewport: &'static ViewportMatrix,
    layers: Option<&'static RenderLayers>,
    has_glassbox: Has<Glassbox>,
    has_preview: Has<Preview>,
    is_listed: Has<Listed>,
    has_motion: Has<MotionVectorPrepass>,
    takes_stills: Has<Stills>,
    stages: StageSettings,
    features: CameraFeatures,
}

/// What all views share.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    lights: SceneLights<'w, 's>,
    libraries: Res<'w, Libraries>,
    time: Res<'w, Time>,
}

impl GlassboxCameraItem<'_, '_> {
    /// `None` for a camera that draws nothing.
    fn to_view(&self, world: &Surroundings, app: &AppFeatures) -> Option<View> {
        let target = URect::from_corners(UVec2::ZERO, self.camera.physical_target_size()?);
        let output = self.camera.physical_viewport_rect()?.intersect(target);
        if !self.camera.is_active || output.is_empty() {
            return None;
        }
        let now = world.time.elapsed_secs_wrapped();
        let mut view = View {
            view_from_world: self.view.view_from_world,
            clip_from_view: self.projection.clip_from_view,
            window_from_ndc: self.viewport.window_from_ndc,
            viewport: output,
            output,
            samples: if *self.features.msaa == Msaa::Sample4 {
                4
            } else {
                1
            },
            stages: self.stages.to_stages(),
            probes: default(),
            has_earlier_depth: self.has_glassbox
                && !matches!(
                    self.camera_3d.depth_load_op,
                    Camera3dDepthLoadOp::Clear(0.0)
                ),
            camera_rect: output,
            lists_unseen: self.is_listed,
            stroke_scale: 1.0,
            overlaid: URect::default(),
            takes_stills: self.takes_stills,
            averages_samples: false,
            has_one_draw: false,
            lit_by: world.lights.kinds(),
            role: if self.has_glassbox {
                Role::Camera
            } else if self.has_preview {
                Role::Preview
            } else {
                Role::Listing
            },
            layers: self.layers.cloned().unwrap_or_default(),
            invert_culling: self.camera.invert_culling,
            programs: world.libraries.running(self.entity),
            time: now,
            previous_time: now - world.time.delta_secs(),
            lights: Vec::new(),
            motion: (self.has_motion && self.has_glassbox).then(default),
            adapter: app.adapter_features(),
            bevy_key: MeshPipelineKey::NONE,
            // A preview has targets of its own, so it can show any camera's scene.
            refusal: app
                .refusal()
                .or(self.features.refusal().filter(|_| self.has_glassbox)),
        };
        view.draw_into(output);
        view.lights = strongest(world.lights.on(&view.layers), view.eye());
        Some(view)
    }
}

pub(super) fn extract_views(
    cameras: Extract<Query<GlassboxCamera, Or<(With<Glassbox>, With<Preview>, With<Listed>)>>>,
    world: Extract<Surroundings>,
    app: AppFeatures,
    mut frames: ResMut<Frames>,
) {
    frames.begin_extraction();
    for camera in &cameras {
        if let Some(view) = camera.to_view(&world, &app) {
            frames.renew(camera.entity, view);
        }
    }
}
