//! The vertex stage's data: a model matrix for each instance, of which only changes are uploaded.

use crate::heap::{Block, Heap, cells_of};
use bevy::{math::Affine3A, prelude::*};

/// The first three rows of a model matrix.
type Rows = [[f32; 4]; 3];

/// Matrices are uploaded in pages of this many, so that a few changes cost a few small writes, and
/// many changes one large one.
const PAGE: usize = 256;

/// An instance's place among the model matrices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TransformSlot(pub u32);

#[derive(Resource, Default)]
pub(crate) struct Transforms {
    matrices: Vec<Rows>,
    free: Vec<TransformSlot>,
    page_changed: Vec<bool>,
    block: Option<Block>,
}

impl Transforms {
    pub fn insert(&mut self, world_from_local: Affine3A) -> TransformSlot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.matrices.push(default());
            self.page_changed
                .resize(self.matrices.len().div_ceil(PAGE), true);
            TransformSlot(self.matrices.len() as u32 - 1)
        });
        self.set(slot, world_from_local);
        slot
    }

    pub fn set(&mut self, slot: TransformSlot, world_from_local: Affine3A) {
        // Shaders may assume that no NaN comes. With all its corners in one point, the mesh draws nothing.
        let finite = Some(world_from_local).filter(Affine3A::is_finite);
        let matrix = Mat4::from(finite.unwrap_or(Affine3A::ZERO));
        self.matrices[slot.0 as usize] = [0, 1, 2].map(|row| matrix.row(row).to_array());
        self.page_changed[slot.0 as usize / PAGE] = true;
    }

    pub fn remove(&mut self, slot: TransformSlot) {
        self.free.push(slot);
    }

    /// Where the matrices are in the heap. `None` if they did not fit.
    pub fn address(&self) -> Option<u32> {
        self.block.as_ref().map(Block::address)
    }
}

pub(crate) fn upload_transforms(transforms: ResMut<Transforms>, mut heap: ResMut<Heap>) {
    let transforms = transforms.into_inner();
    let needed = transforms.matrices.len() * cells_of::<Rows>();
    if needed > transforms.block.as_ref().map_or(0, Block::cell_count) {
        transforms.block = None;
        transforms.block = heap.allocate(needed + needed / 2);
        transforms.page_changed.fill(true);
    }
    let Some(block) = &transforms.block else {
        return;
    };
    let mut start = 0;
    for pages in transforms.page_changed.chunk_by(|a, b| a == b) {
        let end = (start + pages.len() * PAGE).min(transforms.matrices.len());
        if pages[0] {
            let matrices = &transforms.matrices[start..end];
            heap.write(block, start * cells_of::<Rows>(), matrices);
        }
        start = end;
    }
    transforms.page_changed.fill(false);
}
