//! The shade stage: colours each pixel once for each triangle that won a sample of it.

pub(crate) mod bins;
pub(crate) mod lights;
pub(crate) mod overlay;
pub(crate) mod settings;

use crate::{
    gpu::{Bindings, Drawing, Features, Slot::*},
    view::View,
};
use bevy::{
    core_pipeline::prepass::{MOTION_VECTOR_PREPASS_FORMAT, NORMAL_PREPASS_FORMAT},
    pbr::MeshPipelineKey,
};
use bins::Bin;

/// The visibility buffer, the bins' tiles, and the lights.
pub(crate) const SHADE: Bindings =
    Bindings::with_scene("glassbox_shade", &[Read, ReadByVertices, Uniform]);

pub(crate) fn shade_drawing(view: &View, bin: &Bin) -> Drawing {
    let format = view.bevy_key.target_format();
    Drawing {
        vertex: ("shade/tiles.wgsl", "vertex"),
        samples: view.samples,
        material: bin.for_shading(view),
        ..Drawing::full_screen(
            ("shade/shade.wgsl", "fragment"),
            SHADE,
            view.shade_variant(bin),
            format,
        )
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
        fragment: ("shade/prepass.wgsl", "fragment"),
        variant,
        targets: vec![
            has_normals.then(|| NORMAL_PREPASS_FORMAT.into()),
            has_motion.then(|| MOTION_VECTOR_PREPASS_FORMAT.into()),
        ],
        material: bin.textures(),
        ..shade_drawing(view, bin)
    })
}
