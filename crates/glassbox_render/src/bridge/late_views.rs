//! What passes between a [`View`](crate::view::View) and Bevy's own view of the camera, once both
//! have been extracted.

use crate::{
    Shading,
    assembly::scene::Scene,
    frame::Frames,
    view::{Motion, Role},
};
use bevy::{
    camera::MainPassResolutionOverride,
    core_pipeline::{prepass::PreviousViewData, tonemapping::Tonemapping},
    pbr::ViewKeyCache,
    prelude::*,
    render::{
        camera::{ExtractedCamera, TemporalJitter},
        sync_world::MainEntity,
        view::{ExtractedView, RetainedViewEntity},
    },
};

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
