//! The depth stage. The test itself is `depth_test.wgsl`, which the rasterizers call. The passes
//! here hand its result to Bevy, whose own meshes are then tested against ours.

pub(crate) mod settings;

use crate::{
    frame::Band,
    gpu::{Bindings, DepthUse, Drawing, FULL_SCREEN, Features, GROUP_SIZE, Gpu, Kernel, Slot::*},
    view::{Role, View},
};
use bevy::{prelude::*, render::render_resource::*};

/// The visibility buffer, then the buffers of the shading bins.
const RESOLVE: Bindings =
    Bindings::with_scene("glassbox_resolve_depth", &[Read, Written, Written, Written]);

pub(crate) const RESTORE: Kernel = Kernel(
    ("depth/restore.wgsl", "restore_depth"),
    Bindings::with_scene("glassbox_restore_depth", &[Written]),
);

pub(crate) fn resolve_drawing(view: &View) -> Drawing {
    let path = if view.role == Role::Shadow {
        "depth/shadow.wgsl"
    } else {
        "depth/resolve.wgsl"
    };
    let mut variant = view.plain_variant();
    variant
        .features
        .set(Features::SHADE_SWITCHES, view.viewport != view.output);
    variant.features.insert(view.averaging_features());
    Drawing {
        vertex: FULL_SCREEN,
        fragment: Some((path, "fragment")),
        cull: None,
        bindings: RESOLVE,
        variant,
        definition: None,
        targets: Vec::new(),
        samples: view.target_samples(),
        depth: Some(DepthUse::TestAndWrite),
        material: None,
    }
}

pub(crate) fn bind_resolve(gpu: &Gpu, band: &Band) -> BindGroup {
    let bins = &band.bins;
    let buffers = [
        &band.visibility,
        &bins.tile_lists,
        &bins.listed,
        &bins.draws,
    ];
    RESOLVE.bind_band(gpu, band, buffers.map(|buffer| buffer.binding()))
}

/// Runs `restore.wgsl` on one band.
pub(crate) fn restore(
    encoder: &mut CommandEncoder,
    gpu: &Gpu,
    pipeline: &ComputePipeline,
    view: &View,
    band: &Band,
) {
    let mut pass = encoder.begin_compute_pass(&default());
    pass.set_pipeline(pipeline);
    pass.set_bind_group(
        0,
        &*RESTORE.1.bind_band(gpu, band, [band.visibility.binding()]),
        &[],
    );
    pass.dispatch_workgroups(
        band.pixels.width().div_ceil(GROUP_SIZE),
        band.pixels.height(),
        view.samples,
    );
}
