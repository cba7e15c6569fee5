//! The shade stage: colours each pixel once for each triangle that won a sample of it.

pub(crate) mod bins;
pub(crate) mod direct;
pub(crate) mod lights;
pub(crate) mod overlay;
pub(crate) mod settings;
pub(crate) mod suns;

use crate::{
    assembly::records::DrawFlags,
    frame::Band,
    gpu::{Bindings, DepthUse, Drawing, Features, Gpu, ResizingBuffer, Slot::*},
    view::{Role, View},
};
use bevy::{
    core_pipeline::prepass::{MOTION_VECTOR_PREPASS_FORMAT, NORMAL_PREPASS_FORMAT},
    pbr::MeshPipelineKey,
    platform::collections::HashMap,
    render::render_resource::{BindGroup, BlendState, ColorTargetState},
};
use bins::{Bin, Call};

/// The visibility buffer, the bins' tiles, the lights, and the [`Call`].
pub(crate) const SHADE: Bindings =
    Bindings::with_scene("glassbox_shade", &[Read, ReadByVertices, Uniform, Uniform]);

pub(crate) fn shade_drawing(view: &View, bin: &Bin) -> Drawing {
    let target = ColorTargetState {
        blend: view.averages_samples.then_some(BlendState::ALPHA_BLENDING),
        ..view.bevy_key.target_format().into()
    };
    let mut variant = view.shade_variant(bin);
    variant
        .features
        .set(Features::ONE_MATERIAL, bin.slot.is_some());
    variant.features.set(Features::ONE_DRAW, bin.draw.is_some());
    if !(bin.reads_uvs || view.programs.has_vertex || view.programs.has_fragment) {
        variant.flags_of_all -= DrawFlags::UVS | DrawFlags::USES_SECOND_UVS | DrawFlags::TANGENTS;
    }
    Drawing {
        vertex: ("shade/tiles.wgsl", "vertex"),
        samples: view.target_samples(),
        depth: view.averages_samples.then_some(DepthUse::Test),
        material: bin.for_shading(view),
        ..Drawing::full_screen(("shade/shade.wgsl", "fragment"), SHADE, variant, target)
    }
}

/// With one bin there are no tiles to sort, so unless something reads depth first, one pass over
/// the visibility buffer writes both depth and colour.
pub(crate) fn only_bin_drawing(view: &View, bins: &[Bin]) -> Option<Drawing> {
    let [bin] = bins else {
        return None;
    };
    let mut drawing = shade_drawing(view, bin);
    let features = &mut drawing.variant.features;
    features.set(Features::SKIPS_LINKS, bin.draw.is_some());
    ((view.role, view.samples) == (Role::Camera, 1) && !view.has_prepass()).then(|| Drawing {
        variant: drawing.variant.with(Features::ONLY_BIN),
        depth: Some(DepthUse::TestAndWrite),
        ..drawing
    })
}

/// `None` if the view's prepass has only depth.
pub(crate) fn prepass_drawing(view: &View, bin: &Bin) -> Option<Drawing> {
    let has_normals = view.bevy_key.contains(MeshPipelineKey::NORMAL_PREPASS);
    let has_motion = view
        .bevy_key
        .contains(MeshPipelineKey::MOTION_VECTOR_PREPASS);
    let mut variant = view.bin_variant(bin);
    variant.features.set(Features::WRITES_NORMALS, has_normals);
    variant.features.set(Features::WRITES_MOTION, has_motion);
    (has_normals || has_motion).then(|| Drawing {
        fragment: Some(("shade/prepass.wgsl", "fragment")),
        variant,
        targets: vec![
            has_normals.then(|| NORMAL_PREPASS_FORMAT.into()),
            has_motion.then(|| MOTION_VECTOR_PREPASS_FORMAT.into()),
        ],
        material: bin.textures(),
        ..shade_drawing(view, bin)
    })
}

/// The bind groups of [`SHADE`] for one band: one for each [`Call`] that is asked for.
pub(crate) struct ShadeGroups<'a> {
    gpu: &'a Gpu<'a>,
    band: &'a Band,
    lighting: &'a ResizingBuffer,
    calls: &'a HashMap<Call, ResizingBuffer>,
    by_call: HashMap<Call, BindGroup>,
}

impl<'a> ShadeGroups<'a> {
    pub fn new(
        gpu: &'a Gpu<'a>,
        band: &'a Band,
        lighting: &'a ResizingBuffer,
        calls: &'a HashMap<Call, ResizingBuffer>,
    ) -> Self {
        Self {
            gpu,
            band,
            lighting,
            calls,
            by_call: HashMap::new(),
        }
    }

    pub fn of(&mut self, bin: &Bin) -> &BindGroup {
        self.by_call.entry(bin.call()).or_insert_with_key(|call| {
            let own = [
                &self.band.visibility,
                &self.band.bins.tile_lists,
                self.lighting,
                &self.calls[call],
            ];
            SHADE.bind_band(self.gpu, self.band, own.map(|buffer| buffer.binding()))
        })
    }
}
