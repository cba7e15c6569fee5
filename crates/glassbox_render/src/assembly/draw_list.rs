//! What a view draws, and the id of every triangle.
//!
//! An id is its draw's `first_id` plus the triangle's number in its mesh. Draws are in the order of
//! their entities' indices, so ids rise in the order of submission and are the same in every frame.

use super::records::DrawFlags;
use crate::{LeftToBevy, shade::bins::Bin};
use bevy::{ecs::entity::EntityHashSet, platform::collections::HashMap, prelude::*};

/// A mesh entity in a [`DrawList`].
#[derive(Debug, Clone, Copy)]
pub struct Draw {
    /// In the main world.
    pub entity: Entity,
    /// The triangles of all the draws before it.
    pub triangles_before: u64,
    /// Set for a witness.
    pub left_to_bevy: Option<LeftToBevy>,
    pub(super) first_id: u32,
    /// Of its mesh. A line or a point counts as one.
    pub triangle_count: u32,
    pub(crate) flags: DrawFlags,
    pub(crate) bin: u32,
}

/// How much some draws hold.
#[derive(Debug, Default, Clone, Copy)]
pub struct Totals {
    /// Mesh entities.
    pub draws: u32,
    /// Of their meshes.
    pub vertices: u64,
    /// Of their meshes.
    pub triangles: u64,
    /// Of their meshes.
    pub clusters: u32,
    /// Those that any of them has.
    pub(crate) flags: DrawFlags,
}

/// Who draws each mesh entity of a view. One whose mesh or material is still loading is not listed.
#[derive(Default)]
pub struct DrawList {
    /// Those that Glassbox draws, in the order of submission. While a probe asks for them, the
    /// witnesses follow: meshes that Bevy draws, listed so that their geometry can be questioned.
    pub draws: Vec<Draw>,
    /// For a camera that is [`Listed`](crate::internals::Listed): the meshes that are hidden or on
    /// other layers. Their records follow those of `draws`, so that one can measure what they would show.
    pub unseen: Vec<Draw>,
    /// With the reason for each.
    pub left_to_bevy: Vec<(Entity, LeftToBevy)>,
    /// Of those that Glassbox draws.
    pub submitted: Totals,
    /// Of those and the witnesses.
    pub listed: Totals,
    /// Of those and the unseen.
    pub measured: Totals,
    /// What the submitted draws are shaded in.
    pub bins: Vec<Bin>,
    pub(crate) entities: EntityHashSet,
    /// Those of `entities` that have `NoCpuCulling`.
    pub(crate) unculled_entities: Vec<Entity>,
    /// How many masked triangles each round has in each bin.
    pub(crate) masked: HashMap<(u32, u32), u32>,
    /// Heap address of the draw records.
    pub(crate) draws_address: u32,
    /// Heap address of the links.
    pub(crate) links_address: u32,
}

impl DrawList {
    /// The draws that Glassbox draws.
    pub fn submitted_draws(&self) -> &[Draw] {
        &self.draws[..self.submitted.draws as usize]
    }

    /// The draw that a triangle id belongs to, and the triangle's number in its mesh.
    pub fn find(&self, id: u32) -> Option<(&Draw, u32)> {
        let after = self.draws.partition_point(|draw| draw.first_id <= id);
        let draw = self.draws.get(after.checked_sub(1)?)?;
        Some((draw, id - draw.first_id))
    }

    /// An entity's place in `draws`.
    pub fn index_of(&self, entity: Entity) -> Option<usize> {
        let (submitted, witnesses) = self.draws.split_at(self.submitted.draws as usize);
        search(submitted, entity).or_else(|| Some(submitted.len() + search(witnesses, entity)?))
    }

    /// An entity's place in `unseen`.
    pub fn unseen_index_of(&self, entity: Entity) -> Option<usize> {
        search(&self.unseen, entity)
    }

    /// The id of one of an entity's triangles.
    pub fn id_of(&self, entity: Entity, triangle: u32) -> Option<u32> {
        let draw = &self.draws[self.index_of(entity)?];
        (triangle < draw.triangle_count).then(|| draw.first_id + triangle)
    }

    /// The id of the last of the first `count` triangles.
    pub(crate) fn last_id(&self, count: u64) -> u32 {
        let draws = self.submitted_draws();
        let begun = &draws[..draws.partition_point(|draw| draw.triangles_before < count)];
        begun.last().map_or(0, |draw| {
            draw.first_id - 1
                + (count - draw.triangles_before).min(draw.triangle_count.into()) as u32
        })
    }
}

fn search(draws: &[Draw], entity: Entity) -> Option<usize> {
    let index = draws.binary_search_by_key(&entity.index_u32(), |draw| draw.entity.index_u32());
    index.ok().filter(|&index| draws[index].entity == entity)
}
