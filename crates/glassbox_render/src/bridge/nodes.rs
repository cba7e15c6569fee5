//! Our passes in a camera's `Core3d` schedule.

use super::bevy_material::BevyBindGroups;
use crate::{frame::Frames, gpu::Gpu, view::Role};
use bevy::{
    core_pipeline::prepass::ViewPrepassTextures,
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_resource::{RenderPassColorAttachment, StoreOp},
        renderer::{RenderContext, ViewQuery},
        sync_world::MainEntity,
        view::{ViewDepthTexture, ViewTarget},
    },
};

pub(super) fn rasterize(
    view: ViewQuery<&MainEntity>,
    frames: Res<Frames>,
    (gpu, bevy): (Gpu, BevyBindGroups),
    mut context: RenderContext,
) {
    if let Some(frame) = frames.get(&view.into_inner().id()) {
        frame.rasterize(context.command_encoder(), &gpu, bevy.binder(&gpu).as_ref());
    }
}

/// Before Bevy's prepass, so that whatever reads depth, normals or motion finds our meshes there.
pub(super) fn write_prepass(
    view: ViewQuery<(
        &MainEntity,
        &ViewDepthTexture,
        Option<&ViewPrepassTextures>,
        Has<ViewTarget>,
    )>,
    frames: Res<Frames>,
    (gpu, bevy): (Gpu, BevyBindGroups),
    mut context: RenderContext,
) {
    let (camera, depth, prepass, has_color) = view.into_inner();
    // A camera with neither is there only for its probes.
    let Some(frame) = frames
        .get(&camera.id())
        .filter(|_| has_color || prepass.is_some())
    else {
        return;
    };
    let encoder = context.command_encoder();
    frame.resolve_depth(encoder, &gpu, || depth.get_attachment(StoreOp::Store));
    if let Some(prepass) = prepass
        && let Some(materials) = bevy.binder(&gpu)
    {
        frame.prepass(encoder, &materials, || {
            [&prepass.normal, &prepass.motion_vectors]
                .map(|texture| texture.as_ref().map(|texture| texture.get_attachment()))
        });
    }
}

/// Before Bevy's opaque pass, which then draws over our pixels wherever its meshes are nearer.
pub(super) fn shade(
    view: ViewQuery<(
        &MainEntity,
        &ExtractedCamera,
        &ViewTarget,
        &ViewDepthTexture,
    )>,
    (frames, clear_color): (Res<Frames>, Res<ClearColor>),
    (gpu, bevy): (Gpu, BevyBindGroups),
    mut context: RenderContext,
) {
    let (entity, camera, target, depth) = view.into_inner();
    if let Some(frame) = frames.get(&entity.id())
        && let Some(materials) = bevy.binder(&gpu)
    {
        let clear_color = match camera.clear_color {
            ClearColorConfig::Custom(color) => color,
            _ => clear_color.0,
        };
        // Bevy's opaque pass always follows, and resolves the samples.
        let attachment = || RenderPassColorAttachment {
            resolve_target: None,
            ..target.get_color_attachment()
        };
        frame.shade(
            context.command_encoder(),
            &materials,
            clear_color.into(),
            attachment,
            || depth.get_attachment(StoreOp::Store),
        );
    }
}

/// After tone mapping and anti-aliasing, and before UI.
pub(super) fn present(
    view: ViewQuery<(&MainEntity, &ViewTarget)>,
    frames: Res<Frames>,
    gpu: Gpu,
    mut context: RenderContext,
) {
    let (camera, target) = view.into_inner();
    if let Some(frame) = frames
        .get(&camera.id())
        .filter(|frame| frame.view.role == Role::Camera)
    {
        frame.present(context.command_encoder(), &gpu, || {
            let textures = target.post_process_write();
            [textures.source, textures.destination]
        });
    }
}
