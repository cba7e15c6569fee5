//! The shade stage: colours each pixel once for each triangle that won a sample of it.

pub(crate) mod bins;
pub(crate) mod direct;
pub(crate) mod lights;
pub(crate) mod overlay;
pub(crate) mod settings;

use crate::{
    frame::Band,
    gpu::{Bindings, DepthUse, Drawing, Features, Gpu, ResizingBuffer, Slot::*},
    view::View,
};
use bevy::{
    core_pipeline::prepass::{MOTION_VECTOR_PREPASS_FORMAT, NORMAL_PREPASS_FORMAT},
    pbr::MeshPipelineKey,
    platform::collections::HashMap,
    render::render_resource::{BindGroup, BlendState, ColorTargetState},
};
use bins::Bin;

/// The visibility buffer, the bins' tiles, the lights, and the material's slot.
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
    Drawing {
        vertex: ("shade/tiles.wgsl", "vertex"),
        samples: view.target_samples(),
        depth: view.averages_samples.then_some(DepthUse::Test),
        material: bin.for_shading(view),
        ..Drawing::full_screen(("shade/shade.wgsl", "fragment"), SHADE, variant, target)
    }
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

/// The bind groups of [`SHADE`] for one band: one for each material slot that is asked for.
pub(crate) struct ShadeGroups<'a> {
    gpu: &'a Gpu<'a>,
    band: &'a Band,
    lighting: &'a ResizingBuffer,
    slots: &'a HashMap<u32, ResizingBuffer>,
    by_slot: HashMap<u32, BindGroup>,
}

impl<'a> ShadeGroups<'a> {
    pub fn new(
        gpu: &'a Gpu<'a>,
        band: &'a Band,
        lighting: &'a ResizingBuffer,
        slots: &'a HashMap<u32, ResizingBuffer>,
    ) -> Self {
        Self {
            gpu,
            band,
            lighting,
            slots,
            by_slot: HashMap::new(),
        }
    }

    pub fn of(&mut self, bin: &Bin) -> &BindGroup {
        self.by_slot
            .entry(bin.slot.unwrap_or(0))
            .or_insert_with_key(|slot| {
                let own = [
                    &self.band.visibility,
                    &self.band.bins.tile_lists,
                    self.lighting,
                    &self.slots[slot],
                ];
                SHADE.bind_band(self.gpu, self.band, own.map(|buffer| buffer.binding()))
            })
    }
}
