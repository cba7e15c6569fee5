//! Turns each active camera with `Glassbox` or `Preview` into a [`View`].

use super::{
    lights::SceneLights,
    support::{AppFeatures, CameraFeatures},
};
use crate::{
    Assembly, Clip, Cull, Depth, Glassbox, Interpolate, Lighting, Present, Preview, Raster,
    Rasterizer, Shading,
    assembly::scene::Scene,
    frame::Frames,
    program::Libraries,
    shade::lights::strongest,
    view::{Listed, Motion, Role, Stages, View, stills::Stills},
};
use bevy::{
    camera::{Camera3dDepthLoadOp, MainPassResolutionOverride, visibility::RenderLayers},
    core_pipeline::{
        prepass::{MotionVectorPrepass, PreviousViewData},
        tonemapping::Tonemapping,
    },
    ecs::{query::QueryData, system::SystemParam},
    pbr::{MeshPipelineKey, ViewKeyCache},
    prelude::*,
    render::{
        Extract,
        camera::{ExtractedCamera, TemporalJitter},
        sync_world::MainEntity,
        view::{ExtractedView, RetainedViewEntity},
    },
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
            times: [now, now - world.time.delta_secs()],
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

impl View {
    /// Fits the picture to `output`, on the grid that `Raster::rows` asks for.
    fn draw_into(&mut self, output: URect) {
        let viewport = match self.stages.raster.grid_size(output.size()) {
            size if size == output.size() => output,
            size => URect::from_corners(UVec2::ZERO, size),
        };
        if viewport != self.viewport {
            let [new, old] = [viewport, self.viewport]
                .map(|rect| ViewportMatrix::new(rect).window_from_ndc.as_dmat4());
            self.window_from_ndc =
                (new * old.inverse() * self.window_from_ndc.as_dmat4()).as_mat4();
        }
        (self.viewport, self.output) = (viewport, output);
        self.stroke_scale = viewport.height() as f32 / output.height() as f32;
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

/// Bevy works out a view's key after extraction. A camera without one is not drawn at all,
/// and one that is only listed waits until the whole scene has been read.
pub(super) fn read_view_keys(
    (keys, scene): (Res<ViewKeyCache>, Res<Scene>),
    upscaled: Query<(&MainEntity, &MainPassResolutionOverride)>,
    mut frames: ResMut<Frames>,
) {
    // An upscaler puts this on the camera in the render world.
    for (camera, size) in &upscaled {
        if let Some(view) = frames.get_mut(&camera.id()).map(|frame| &mut frame.view) {
            let (corner, size) = (view.output.min, size.clamp(UVec2::ONE, view.output.size()));
            view.draw_into(URect::from_corners(corner, corner + size));
        }
    }
    frames.retain(|&camera, frame| {
        if frame.view.role == Role::Listing && !scene.backlog.is_empty() {
            return false;
        }
        let key = keys.get(&RetainedViewEntity::new(camera.into(), None, 0));
        key.map(|&key| frame.view.bevy_key = key).is_some()
            || matches!(frame.view.role, Role::Outside(_))
    });
}

/// Bevy makes a view's textures for its `Msaa`, which it extracts again in every frame.
pub(super) fn skip_multisampling(
    mut cameras: Query<(&MainEntity, &ExtractedView, &mut Msaa)>,
    mut keys: ResMut<ViewKeyCache>,
    frames: Res<Frames>,
) {
    for (entity, extracted, mut msaa) in &mut cameras {
        if let Some(view) = frames.get(&entity.id()).map(|frame| &frame.view)
            && view.averages_samples
        {
            *msaa = Msaa::Off;
            keys.insert(extracted.retained_view_entity, view.bevy_key);
        }
    }
}

/// Bevy settles a frame's jitter late, and keeps the last frame's matrices.
pub(super) fn read_motion(
    cameras: Query<
        (
            &MainEntity,
            Option<&TemporalJitter>,
            Option<&PreviousViewData>,
        ),
        With<ExtractedCamera>,
    >,
    mut frames: ResMut<Frames>,
) {
    for (camera, jitter, previous) in &cameras {
        let view = frames.get_mut(&camera.id()).map(|frame| &mut frame.view);
        let Some(view) = view.filter(|view| view.role == Role::Camera) else {
            continue;
        };
        let unjittered = view.clip_from_world();
        if let Some(motion) = &mut view.motion {
            *motion = Motion {
                unjittered,
                previous: previous.map_or(unjittered, |previous| previous.clip_from_world),
            };
        }
        if let Some(jitter) = jitter {
            jitter.jitter_projection(&mut view.clip_from_view, view.output.size().as_vec2());
        }
    }
}

/// The simple lighting models have no tone mapping. With `Hdr` it is a pass of its own, after ours.
pub(super) fn skip_tone_mapping(
    mut cameras: Query<(&MainEntity, &ExtractedCamera, &mut Tonemapping)>,
    frames: Res<Frames>,
) {
    for (entity, camera, mut tone_mapping) in &mut cameras {
        if let Some(view) = frames.get(&entity.id()).map(|frame| &frame.view)
            && camera.hdr
            && (view.role, view.refusal) == (Role::Camera, None)
            && view.stages.shading != Shading::Pbr
        {
            *tone_mapping = Tonemapping::None;
        }
    }
}

pub(super) fn warn_beyond_hardware(cameras: Query<(NameOrEntity, &Raster), Changed<Raster>>) {
    for (camera, raster) in &cameras {
        if let (Rasterizer::Hardware, Some(reason)) = (raster.rasterizer, raster.beyond_hardware())
        {
            warn!("Camera {camera} is drawn in compute, not by `Rasterizer::Hardware`: {reason}");
        }
    }
}
