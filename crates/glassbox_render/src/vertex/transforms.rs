//! A model matrix for each instance, of which only changes are uploaded.

use super::FrameAddresses;
use crate::heap::{Block, Heap, cells_of};
use bevy::{math::Affine3A, prelude::*};

/// The first three rows of a model matrix.
pub(super) type Rows = [[f32; 4]; 3];

/// Shaders may assume that no NaN comes. With all its corners in one point, a mesh draws nothing.
pub(super) fn rows_of(matrix: Affine3A) -> Rows {
    let finite = Some(matrix).filter(Affine3A::is_finite);
    let rows = Mat4::from(finite.unwrap_or(Affine3A::ZERO)).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis].map(Vec4::into)
}

/// Matrices are uploaded in pages of this many, so that a few changes cost a few small writes, and
/// many changes one large one.
const PAGE: usize = 256;

/// An instance's place among the model matrices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct TransformSlot(pub u32);

#[derive(Default)]
struct Table {
    matrices: Vec<Rows>,
    page_changed: Vec<bool>,
    block: Option<Block>,
}

impl Table {
    /// `slot` may be one past the end.
    fn set(&mut self, slot: TransformSlot, rows: Rows) {
        let index = slot.0 as usize;
        if index == self.matrices.len() {
            self.matrices.push(rows);
            self.page_changed
                .resize(self.matrices.len().div_ceil(PAGE), true);
        }
        self.matrices[index] = rows;
        self.page_changed[index / PAGE] = true;
    }

    fn upload(&mut self, heap: &mut Heap) {
        let needed = self.matrices.len() * cells_of::<Rows>();
        if self
            .block
            .as_ref()
            .is_none_or(|block| needed > block.cell_count())
        {
            self.block = None;
            self.block = heap.allocate(needed + needed / 2);
            self.page_changed.fill(true);
        }
        let Some(block) = &self.block else {
            return;
        };
        let mut start = 0;
        for pages in self.page_changed.chunk_by(|a, b| a == b) {
            let end = (start + pages.len() * PAGE).min(self.matrices.len());
            if pages[0] {
                heap.write(
                    block,
                    start * cells_of::<Rows>(),
                    &self.matrices[start..end],
                );
            }
            start = end;
        }
        self.page_changed.fill(false);
    }
}

#[derive(Resource, Default)]
pub(crate) struct Transforms {
    current: Table,
    /// Those of the last frame, while a view needs motion vectors.
    previous: Option<Table>,
    /// The slots in which the two may differ.
    moved: Vec<TransformSlot>,
    free: Vec<TransformSlot>,
}

impl Transforms {
    /// Call before a frame's changes.
    pub fn begin_frame(&mut self, keeps_previous: bool) {
        if !keeps_previous {
            self.previous = None;
            self.moved.clear();
            return;
        }
        let previous = self.previous.get_or_insert_with(|| Table {
            matrices: self.current.matrices.clone(),
            page_changed: self.current.page_changed.clone(),
            block: None,
        });
        for slot in self.moved.drain(..) {
            previous.set(slot, self.current.matrices[slot.0 as usize]);
        }
    }

    pub fn insert(&mut self, world_from_local: Affine3A) -> TransformSlot {
        let slot = (self.free.pop()).unwrap_or(TransformSlot(self.current.matrices.len() as u32));
        for table in self.previous.iter_mut().chain([&mut self.current]) {
            table.set(slot, rows_of(world_from_local));
        }
        slot
    }

    pub fn set(&mut self, slot: TransformSlot, world_from_local: Affine3A) {
        self.current.set(slot, rows_of(world_from_local));
        if self.previous.is_some() {
            self.moved.push(slot);
        }
    }

    pub fn get(&self, slot: TransformSlot) -> Mat4 {
        let [x, y, z] = self.current.matrices[slot.0 as usize].map(Vec4::from);
        Mat4::from_cols(x, y, z, Vec4::W).transpose()
    }

    pub fn remove(&mut self, slot: TransformSlot) {
        self.free.push(slot);
    }

    pub fn upload(&mut self, heap: &mut Heap) {
        for table in self.previous.iter_mut().chain([&mut self.current]) {
            table.upload(heap);
        }
    }

    /// `None` if they did not fit.
    pub fn addresses(&self) -> Option<FrameAddresses> {
        let previous = self.previous.as_ref().unwrap_or(&self.current);
        Some(FrameAddresses {
            current: self.current.block.as_ref()?.address(),
            previous: previous.block.as_ref()?.address(),
        })
    }
}
