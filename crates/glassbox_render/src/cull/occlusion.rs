//! The buffer and the pass behind `occlusion.wgsl`.

use crate::{
    assembly::draw_list::DrawList,
    frame::Band,
    gpu::{Bindings, GROUP_SIZE, Gpu, Kernel, Slot::*},
    view::{Role, View},
};
use bevy::{prelude::*, render::render_resource::*};

pub(crate) const BUILD_PYRAMID: Kernel = Kernel(
    ("cull/build_pyramid.wgsl", "build_pyramid"),
    Bindings::with_scene("glassbox_depth_pyramid", &[Read, Written]),
);

/// With fewer triangles than this, building the pyramid takes longer than drawing them all.
const LEAST_TRIANGLES: u64 = 200_000;

/// As in `pyramid.wgsl`.
const LEVELS: u32 = 4;

impl View {
    /// Whether hidden clusters are looked for. A view that counts fragments still draws them.
    pub(crate) fn tests_occlusion(&self, list: &DrawList) -> bool {
        matches!(self.role, Role::Camera | Role::Preview)
            && self.stages.cull.clusters
            && !self.has_raster_switches()
            && (self.probes.counts || list.submitted.triangles >= LEAST_TRIANGLES)
    }
}

/// As `cells_across` in `pyramid.wgsl`.
fn cells(band: &Band, level: u32) -> UVec2 {
    band.pixels
        .size()
        .map(|side| side.div_ceil(8 << (2 * level)))
}

fn pyramid_bytes(band: &Band) -> u64 {
    (0..LEVELS)
        .map(|level| 4 * u64::from(cells(band, level).element_product()))
        .sum()
}

/// Of the pyramid and the links' bits.
pub(crate) fn buffer_size(band: &Band, links: u32) -> u64 {
    pyramid_bytes(band) + 4 * u64::from(links.div_ceil(32).next_power_of_two())
}

pub(crate) fn build_pyramid(
    encoder: &mut CommandEncoder,
    gpu: &Gpu,
    pipeline: &ComputePipeline,
    band: &Band,
) {
    encoder.clear_buffer(&band.occlusion, 0, Some(pyramid_bytes(band)));
    let bind_group = BUILD_PYRAMID.1.bind_band(
        gpu,
        band,
        [band.visibility.binding(), band.occlusion.binding()],
    );
    let mut pass = encoder.begin_compute_pass(&ComputePassDescriptor {
        label: Some("glassbox_depth_pyramid"),
        ..default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &*bind_group, &[]);
    pass.dispatch_workgroups(cells(band, 0).x.div_ceil(GROUP_SIZE), cells(band, 0).y, 1);
}
