//! For a camera whose depth does not start at 0: see `depth/earlier.wgsl`.

use crate::{
    frame::Frames,
    gpu::{Bindings, Compiler, Features, GROUP_SIZE, Gpu, Kernel, Slot::*},
    view::View,
};
use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderContext, ViewQuery},
        sync_world::MainEntity,
        view::ViewDepthTexture,
    },
};

/// By camera.
#[derive(Resource, Default)]
pub(super) struct EarlierDepthTests(EntityHashMap<ComputePipeline>);

/// The visibility buffer, then the camera's depth texture.
fn bindings(view: &View) -> Bindings {
    let own: &[_] = match view.samples {
        1 => &[Written, Depth],
        _ => &[Written, MultisampledDepth],
    };
    Bindings::with_scene("glassbox_earlier_depth", own)
}

/// Only the render world's copy of the camera changes.
pub(super) fn prepare(
    mut cameras: Query<(&MainEntity, &mut Camera3d)>,
    frames: Res<Frames>,
    mut tests: ResMut<EarlierDepthTests>,
    mut compiler: Compiler,
) {
    tests.0.clear();
    for (camera, mut settings) in &mut cameras {
        // The direct path is tested against the depth texture anyway.
        if let Some(frame) = frames.get(&camera.id())
            && frame.view.has_earlier_depth
            && frame.list.submitted.draws > 0
            && !frame.view.is_direct(&frame.list)
        {
            let usages = TextureUsages::from(settings.depth_texture_usages);
            settings.depth_texture_usages = (usages | TextureUsages::TEXTURE_BINDING).into();
            let kernel = Kernel(("depth/earlier.wgsl", "test"), bindings(&frame.view));
            let variant = frame.view.plain_variant().with(Features::SHADE_SWITCHES);
            let pipeline = compiler.kernel(kernel, variant).ok();
            tests.0.extend(pipeline.map(|it| (camera.id(), it)));
        }
    }
}

pub(super) fn test(
    view: ViewQuery<(&MainEntity, &ViewDepthTexture)>,
    (frames, tests): (Res<Frames>, Res<EarlierDepthTests>),
    gpu: Gpu,
    mut context: RenderContext,
) {
    let (camera, depth) = view.into_inner();
    let (Some(frame), Some(pipeline)) = (frames.get(&camera.id()), tests.0.get(&camera.id()))
    else {
        return;
    };
    let encoder = context.command_encoder();
    // The first pass to attach the texture is the one that clears it.
    encoder.begin_render_pass(&RenderPassDescriptor {
        label: Some("glassbox_clear_depth"),
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    let mut pass = encoder.begin_compute_pass(&ComputePassDescriptor {
        label: Some("glassbox_earlier_depth"),
        ..default()
    });
    pass.set_pipeline(pipeline);
    for band in frame.bands().unwrap_or_default() {
        let own = [band.visibility.binding(), depth.view().into_binding()];
        pass.set_bind_group(0, &*bindings(&frame.view).bind_band(&gpu, band, own), &[]);
        let size = band.pixels.size();
        pass.dispatch_workgroups(size.x.div_ceil(GROUP_SIZE), size.y, frame.view.samples);
    }
}
