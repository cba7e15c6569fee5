//! What the shaders of a tally are told of the frame.

use super::record::Record;
use crate::samples::sample_offsets;
use bevy::{prelude::*, render::render_resource::*};
use glassbox_render::internals::View;

/// `PIXEL_BITS` in `tallies.wgsl` can number this many.
const MOST_PIXELS: u64 = 1 << 25;

/// What the real renderer has left, and how it was seen.
pub(super) struct RealFrame<'a> {
    pub clip_from_view: Mat4,
    pub picture: &'a TextureView,
    pub depth: &'a TextureView,
    pub unused: &'a TextureView,
    pub rules: &'a [u32],
    pub covers: &'a [(Entity, URect)],
}

/// `Survey` in `tallies.wgsl`.
#[derive(ShaderType)]
pub(super) struct Survey {
    /// As the real renderer had it.
    clip_from_world: Mat4,
    view_from_world: Mat4,
    /// The left, bottom, right and top planes, in NDC.
    sides: Vec4,
    /// From the pixel's centre.
    sample_offsets: [Vec4; 8],
    /// The corners of the rectangles that later cameras clear.
    covers: [IVec4; 4],
    sample_count: u32,
    /// Those past this have no room for a record, and are not measured.
    pub draw_count: u32,
    pub marks_per_pixel: u32,
    is_orthographic: u32,
}

impl Survey {
    /// `None` if the picture is too large to measure with buffers of `most_words`.
    pub fn new(view: &View, real: &RealFrame, samples: u32, most_words: u64) -> Option<Self> {
        let pixels = view.output.size().as_u64vec2().element_product();
        let marks_per_pixel = (most_words / pixels).min(4);
        if marks_per_pixel == 0 || pixels > MOST_PIXELS {
            return None;
        }
        let sides = match view.is_on_camera() {
            true => view.camera_sides(),
            false => Rect::new(-1.0, -1.0, 1.0, 1.0),
        };
        let offsets = sample_offsets(samples);
        Some(Self {
            clip_from_world: real.clip_from_view * view.view_from_world,
            view_from_world: view.view_from_world,
            sides: (sides.min, sides.max).into(),
            sample_offsets: std::array::from_fn(|index| {
                (offsets.get(index)).map_or(Vec4::ZERO, |&offset| (offset - 0.5, Vec2::ZERO).into())
            }),
            covers: std::array::from_fn(|index| {
                let rect = (real.covers.get(index)).map_or(default(), |(_, rect)| rect.as_irect());
                (rect.min, rect.max).into()
            }),
            sample_count: samples,
            draw_count: (real.rules.len() as u64).min(most_words / Record::WORDS) as u32,
            marks_per_pixel: marks_per_pixel as u32,
            is_orthographic: view.is_orthographic().into(),
        })
    }
}
