//! The joint matrices and morph weights of every deformed instance, written anew in each frame.
//!
//! A pose is a cell with the number of joints, three cells for each joint, and one for each weight.

use super::{FrameAddresses, transforms::rows_of};
use crate::heap::{Block, Cell, Heap};
use bevy::{ecs::entity::EntityHashMap, math::Affine3A, prelude::*};
use std::ops::Range;

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    /// In cells, from the first pose.
    pub offset: u32,
    pub joint_count: u32,
    pub weight_count: u32,
}

impl Pose {
    fn cells(self) -> Range<usize> {
        let start = self.offset as usize;
        start..start + 1 + 3 * self.joint_count as usize + self.weight_count as usize
    }
}

/// The poses of one frame.
#[derive(Default)]
pub(crate) struct PoseSet {
    places: EntityHashMap<Pose>,
    cells: Vec<Cell>,
}

impl PoseSet {
    pub fn push(
        &mut self,
        entity: Entity,
        joints: impl ExactSizeIterator<Item = Affine3A>,
        weights: &[f32],
    ) {
        let pose = Pose {
            offset: self.cells.len() as u32,
            joint_count: joints.len() as u32,
            weight_count: weights.len() as u32,
        };
        self.places.insert(entity, pose);
        self.cells.push([pose.joint_count, 0, 0, 0]);
        self.cells
            .extend(joints.flat_map(rows_of).map(|row| row.map(f32::to_bits)));
        let finite = |weight: f32| if weight.is_finite() { weight } else { 0.0 };
        self.cells.extend(
            weights
                .iter()
                .map(|&weight| [finite(weight).to_bits(), 0, 0, 0]),
        );
    }
}

#[derive(Resource, Default)]
pub(crate) struct Poses {
    current: PoseSet,
    /// The last frame's, laid out as this one's. Empty unless a view needs motion vectors.
    previous: Vec<Cell>,
    block: Option<Block>,
}

impl Poses {
    /// Returns whether any pose has another place, so that draw lists must be made again.
    pub fn replace(&mut self, next: PoseSet, keeps_previous: bool) -> bool {
        let last = std::mem::replace(&mut self.current, next);
        self.previous.clear();
        if keeps_previous {
            self.previous.extend(&self.current.cells);
            for (entity, &now) in &self.current.places {
                if let Some(then) = last.places.get(entity)
                    && (then.joint_count, then.weight_count) == (now.joint_count, now.weight_count)
                {
                    self.previous[now.cells()].copy_from_slice(&last.cells[then.cells()]);
                }
            }
        }
        last.places != self.current.places
    }

    pub fn of(&self, entity: Entity) -> Option<Pose> {
        self.current.places.get(&entity).copied()
    }

    pub fn upload(&mut self, heap: &mut Heap) {
        self.block = None;
        self.block = heap.allocate(self.current.cells.len() + self.previous.len());
        if let Some(block) = &self.block {
            heap.write(block, 0, &self.current.cells);
            heap.write(block, self.current.cells.len(), &self.previous);
        }
    }

    /// `None` if they did not fit.
    pub fn addresses(&self) -> Option<FrameAddresses> {
        let current = self.block.as_ref()?.address();
        Some(FrameAddresses {
            current,
            previous: current + self.previous.len() as u32,
        })
    }
}
