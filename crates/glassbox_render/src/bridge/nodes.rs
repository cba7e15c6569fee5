//! Our passes in a camera's `Core3d` schedule.

use super::bevy_material;
use crate::frame::Frames;
use bevy::{
    pbr::{MaterialBindGroupAllocators, MeshViewBindGroup},
    prelude::*,
    render::{
        render_resource::{RenderPassColorAttachment, StoreOp},
        renderer::{RenderContext, ViewQuery},
        sync_world::MainEntity,
        view::{ViewDepthTexture, ViewTarget},
    },
};

/// Before Bevy's prepass, so that whatever reads depth finds our meshes in it.
pub(super) fn rasterize(
    view: ViewQuery<(&MainEntity, &ViewDepthTexture)>,
    frames: Res<Frames>,
    mut context: RenderContext,
) {
    let (camera, depth) = view.into_inner();
    if let Some(frame) = frames.get(&camera.id()) {
        let encoder = context.command_encoder();
        frame.rasterize(encoder);
        frame.resolve_depth(encoder, || depth.get_attachment(StoreOp::Store));
    }
}

/// Before Bevy's opaque pass, which then draws over our pixels wherever its meshes are nearer.
pub(super) fn shade(
    view: ViewQuery<(&MainEntity, &ViewTarget, &MeshViewBindGroup)>,
    frames: Res<Frames>,
    materials: Res<MaterialBindGroupAllocators>,
    mut context: RenderContext,
) {
    let (camera, target, lights) = view.into_inner();
    if let Some(frame) = frames.get(&camera.id()) {
        frame.shade(
            context.command_encoder(),
            // Bevy's opaque pass always follows, and resolves the samples.
            || RenderPassColorAttachment {
                resolve_target: None,
                ..target.get_color_attachment()
            },
            |pass, bin, ours| bevy_material::bind(pass, bin, ours, lights, &materials),
        );
    }
}
