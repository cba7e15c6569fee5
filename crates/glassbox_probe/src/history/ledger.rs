//! The list of the triangles over one pixel, as the GPU writes it.

use super::{PixelHistory, Terms};
use crate::{
    inquiry::{Sheet, dispatch, records, size_in_words},
    outline::OutlineRecord,
};
use bevy::{prelude::*, render::render_resource::*};
use glassbox_render::internals::{
    Band, Bindings, Frame, GROUP_SIZE, Gpu, Kernel, MAX_GROUPS, Slot::*,
};

/// The visibility buffer, the ledger and the lights.
pub(super) const LEDGER: Bindings =
    Bindings::with_scene("glassbox_pixel_history", &[Read, Written, Uniform]);
pub(super) const ENTER_WINNERS: Kernel = Kernel(("history/scan.wgsl", "enter_winners"), LEDGER);
pub(super) const ENTER_OTHERS: Kernel = Kernel(("history/scan.wgsl", "enter_others"), LEDGER);

/// The first entries are kept for the winners, one to a sample.
const WINNER_ENTRIES: usize = 4;

/// Of `Ledger`, up to its entries: the pixel, the links to look through, and the others found.
const HEADER_WORDS: usize = 8;
const OTHERS_WORD: usize = 4;

/// A bit of [`Entry::notes`].
#[derive(Clone, Copy)]
pub(super) enum Note {
    IsFront = 1,
    BeyondNear = 2,
    BeyondFar = 4,
    FadedOut = 8,
    MaskedOut = 16,
    HasTerms = 32,
}

/// `Entry` in `ledger.wgsl`. The fields without comments are those of [`Fragment`](super::Fragment).
#[derive(ShaderType, Clone)]
pub(super) struct Entry {
    /// Zero in an empty entry.
    pub id: u32,
    /// The triangle's.
    pub fate: u32,
    pub notes: u32,
    /// A bit for each sample that is inside by the fill rule.
    pub covered: u32,
    /// The same, counting every edge as inside.
    pub touched: u32,
    /// The same, for the samples of the visibility buffer that hold it.
    pub won: u32,
    /// Which of `shapes` is over the pixel; all bits set if none is.
    pub shape: u32,
    pub nearest_corner: u32,
    /// What the depth test compares, at each covered sample.
    pub keys: UVec4,
    pub edges: [Vec3; 4],
    /// Of its vertices.
    pub indices: UVec3,
    pub depth: f32,
    pub barycentric: Vec3,
    pub stored: f32,
    pub affine: Vec3,
    /// Negative without a texture.
    pub mip: f32,
    pub corner_w: Vec3,
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: Vec4,
    pub shapes: OutlineRecord,
    pub parts: Terms,
}

impl Entry {
    pub fn has(&self, note: Note) -> bool {
        self.notes & note as u32 != 0
    }
}

/// A ledger on the GPU.
pub(super) struct Ledger {
    pub sheet: Sheet,
    pub bind_group: BindGroup,
}

impl Ledger {
    /// Enters the winners at a pixel of the raster grid, and the other triangles of the links from
    /// `first_link` on. `None` if the frame or its kernels are not ready.
    pub fn scan(
        encoder: &mut CommandEncoder,
        gpu: &Gpu,
        frame: &Frame,
        kernels: &[ComputePipeline],
        pixel: UVec2,
        first_link: u32,
    ) -> Option<Self> {
        let [winners, others, ..] = kernels else {
            return None;
        };
        let holds = |band: &&Band| (band.pixels.min.y..band.pixels.max.y).contains(&pixel.y);
        let band = frame.bands()?.iter().find(holds)?;
        let links = frame.list.listed.clusters;
        let words = HEADER_WORDS + PixelHistory::MAX_FRAGMENTS * size_in_words::<Entry>();
        let sheet = Sheet::new(gpu, &[pixel.x, pixel.y, first_link, links], words as u64);
        let buffers = [
            band.visibility.binding(),
            sheet.binding(),
            frame.lighting()?.binding(),
        ];
        let bind_group = LEDGER.bind_band(gpu, band, buffers);
        let groups = (links - first_link).div_ceil(GROUP_SIZE);
        dispatch(encoder, winners, &bind_group, UVec2::ONE);
        dispatch(
            encoder,
            others,
            &bind_group,
            uvec2(groups.min(MAX_GROUPS), groups.div_ceil(MAX_GROUPS)),
        );
        Some(Self { sheet, bind_group })
    }
}

/// A ledger that has been read back.
#[derive(Default)]
pub(super) struct Entries {
    /// In the order of submission.
    pub listed: Vec<Entry>,
    /// How many more did not fit.
    pub omitted: u32,
}

impl Entries {
    pub fn decode(words: &[u32]) -> Self {
        let found = WINNER_ENTRIES + words[OTHERS_WORD] as usize;
        let entries = records::<Entry>(&words[HEADER_WORDS..]).take(found);
        let mut listed: Vec<_> = entries.filter(|entry| entry.id != 0).collect();
        listed.sort_by_key(|entry| entry.id);
        let omitted = found.saturating_sub(PixelHistory::MAX_FRAGMENTS) as u32;
        Self { listed, omitted }
    }
}
