//! What the GPU counts for one draw.

use super::{Extent, MeshTally};
use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use glassbox_render::internals::{Draw, DrawList};

// Bits of `Record::notes`.
const HAS_NORMALS: u32 = 1;
const OUT_OF_RANGE: u32 = 2;
const BORDERS_BACKGROUND: u32 = 4;
const CULLS_ANTICLOCKWISE: u32 = 8;

/// The words of one draw in `tallies.wgsl`. See [`MeshTally`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Record {
    behind: u32,
    beside: u32,
    too_near: u32,
    too_far: u32,
    culled: u32,
    kept: u32,
    no_area: u32,
    facing_away: u32,
    against_normals: u32,
    notes: u32,
    negated_min: [Greatest; 3],
    max: [Greatest; 3],
    negated_min_angles: [Greatest; 2],
    max_angles: [Greatest; 2],
    squareness: Greatest,
    vertex_color: Greatest,
    vertex_alpha: Greatest,
    shown: u32,
    shown_from_behind: u32,
    unwritten: u32,
    hidden: u32,
    contested: u32,
    painted_over: u32,
    if_unculled: u32,
    if_unclipped: u32,
    /// One more than the index of a draw, or zero.
    rival: u32,
    /// Likewise.
    occluder: u32,
    /// A sum of 127ths.
    brightness: u32,
    /// In 255ths.
    contrast: u32,
}

/// The greatest of some floats, as `ordered` in `sift.wgsl` gives it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Greatest(u32);

impl Greatest {
    fn get(self) -> f32 {
        let key = self.0;
        f32::from_bits(if key >> 31 == 1 { key ^ 1 << 31 } else { !key })
    }
}

impl Record {
    pub const WORDS: u64 = size_of::<Self>() as u64 / 4;

    pub fn decode(&self, draw: &Draw, list: &DrawList) -> MeshTally {
        let named = |mark: u32| Some(list.draws.get(mark.checked_sub(1)? as usize)?.entity);
        let has = |note: u32| self.notes & note != 0;
        MeshTally {
            triangles: draw.triangle_count,
            behind: self.behind,
            beside: self.beside,
            too_near: self.too_near,
            too_far: self.too_far,
            culled: self.culled,
            kept: self.kept,
            no_area: self.no_area,
            facing_away: self.facing_away,
            against_normals: self.against_normals,
            has_normals: has(HAS_NORMALS),
            is_out_of_range: has(OUT_OF_RANGE),
            borders_background: has(BORDERS_BACKGROUND),
            culls_anticlockwise: has(CULLS_ANTICLOCKWISE),
            extent: Extent {
                min: -Vec3::from(self.negated_min.map(Greatest::get)),
                max: self.max.map(Greatest::get).into(),
                angles: Rect {
                    min: -Vec2::from(self.negated_min_angles.map(Greatest::get)),
                    max: self.max_angles.map(Greatest::get).into(),
                },
            },
            squareness: self.squareness.get(),
            vertex_color: self.vertex_color.get(),
            vertex_alpha: self.vertex_alpha.get(),
            shown: self.shown,
            shown_from_behind: self.shown_from_behind,
            unwritten: self.unwritten,
            hidden: self.hidden,
            contested: self.contested,
            painted_over: self.painted_over,
            if_unculled: self.if_unculled,
            if_unclipped: self.if_unclipped,
            rival: named(self.rival),
            occluder: named(self.occluder),
            brightness: self.brightness as f32 / 127.0 / self.shown.max(1) as f32,
            contrast: self.contrast as f32 / 255.0,
        }
    }
}
