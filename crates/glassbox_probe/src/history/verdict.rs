//! From the entries of a ledger to each fragment's fate, and the reason for it.

use super::{
    Coverage, Fragment, FragmentFate, PickedSurface, Reason,
    ledger::{Entry, Note},
};
use crate::{ClipPlane, Fate, Hit, TriangleId};
use bevy::prelude::*;
use glassbox_render::{
    DepthTest, LeftToBevy,
    internals::{Draw, DrawList, View},
};

/// The triangles over one pixel.
pub(super) struct Contest<'a> {
    view: &'a View,
    /// Of the raster grid, in the target.
    pixel: UVec2,
    entrants: Vec<Entrant<'a>>,
    /// For each sample, the place in `entrants` of the opaque fragment that shows.
    winners: Vec<Option<usize>>,
}

struct Entrant<'a> {
    entry: &'a Entry,
    draw: &'a Draw,
    id: TriangleId,
}

impl Entrant<'_> {
    fn covers(&self, sample: usize) -> bool {
        (self.entry.covered | self.entry.won) >> sample & 1 != 0
    }

    fn is_see_through(&self) -> bool {
        self.draw.left_to_bevy == Some(LeftToBevy::SeeThrough)
    }

    /// Whether Bevy would send this fragment of one of its own meshes to the depth test.
    fn is_drawn_by_bevy(&self, sample: usize) -> bool {
        self.draw.left_to_bevy.is_some()
            && self.covers(sample)
            && Fate::numbered(self.entry.fate) == Fate::Rasterized
            && !self.entry.has(Note::FadedOut)
    }
}

impl<'a> Contest<'a> {
    pub fn new(entries: &'a [Entry], view: &'a View, list: &'a DrawList, pixel: UVec2) -> Self {
        let entrants: Vec<_> = (entries.iter())
            .filter_map(|entry| {
                let (draw, triangle) = list.find(entry.id)?;
                Some(Entrant {
                    entry,
                    draw,
                    id: TriangleId {
                        entity: draw.entity,
                        triangle,
                    },
                })
            })
            .collect();
        // Bevy draws its opaque meshes after ours, and the nearest shows.
        let winner = |sample: usize| {
            let contenders = entrants.iter().enumerate().filter(|(_, entrant)| {
                entrant.entry.won >> sample & 1 != 0
                    || (entrant.is_drawn_by_bevy(sample) && !entrant.is_see_through())
            });
            contenders
                .max_by(|(_, a), (_, b)| a.entry.depth.total_cmp(&b.entry.depth))
                .map(|(place, _)| place)
        };
        let winners = (0..view.samples as usize).map(winner).collect();
        Self {
            view,
            pixel,
            entrants,
            winners,
        }
    }

    fn winner(&self, sample: usize) -> Option<&Entrant<'a>> {
        Some(&self.entrants[self.winners[sample]?])
    }

    fn shows_through(&self, entrant: &Entrant, sample: usize) -> bool {
        entrant.is_see_through()
            && entrant.is_drawn_by_bevy(sample)
            && self
                .winner(sample)
                .is_none_or(|winner| entrant.entry.depth >= winner.entry.depth)
    }

    /// The plane of the clip volume that the fragment is beyond.
    fn plane_passed(&self, entry: &Entry) -> Option<ClipPlane> {
        let (scissor, pixel) = (self.view.scissor(), self.pixel);
        [
            (entry.has(Note::BeyondNear), ClipPlane::Near),
            (entry.has(Note::BeyondFar), ClipPlane::Far),
            (pixel.x < scissor.min.x, ClipPlane::Left),
            (pixel.x >= scissor.max.x, ClipPlane::Right),
            (pixel.y >= scissor.max.y, ClipPlane::Bottom),
            (pixel.y < scissor.min.y, ClipPlane::Top),
        ]
        .into_iter()
        .find_map(|(is_beyond, plane)| is_beyond.then_some(plane))
    }

    fn judge(&self, place: usize) -> (FragmentFate, Reason) {
        let entrant = &self.entrants[place];
        let entry = entrant.entry;
        if self.winners.contains(&Some(place)) {
            return (FragmentFate::Visible, Reason::Won);
        }
        if (0..self.winners.len()).any(|sample| self.shows_through(entrant, sample)) {
            return (FragmentFate::Blended, Reason::SeeThrough);
        }
        if let Some(plane) = self.plane_passed(entry) {
            return (FragmentFate::Clipped, Reason::Beyond(plane));
        }
        match Fate::numbered(entry.fate) {
            _ if entry.has(Note::FadedOut) => (FragmentFate::Discarded, Reason::FadedOut),
            Fate::BackFacing => (FragmentFate::Culled, Reason::FacesAway),
            Fate::Outside => (FragmentFate::Culled, Reason::OutsideFrozenCamera),
            _ if entry.has(Note::MaskedOut) => (FragmentFate::Discarded, Reason::BelowCutoff),
            _ => (FragmentFate::Hidden, self.why_hidden(entrant)),
        }
    }

    fn why_hidden(&self, loser: &Entrant) -> Reason {
        let lost = (0..self.winners.len())
            .filter(|&sample| loser.covers(sample))
            .find_map(|sample| Some((sample, self.winner(sample)?)));
        let Some((sample, winner)) = lost else {
            return if self.view.has_earlier_depth && loser.entry.covered != 0 {
                Reason::BehindEarlierDepth
            } else {
                // Hardware, which snaps for itself, put the sample outside.
                Reason::FillRule
            };
        };
        let both_are_ours = winner.draw.left_to_bevy.is_none() && loser.draw.left_to_bevy.is_none();
        if both_are_ours && self.view.stages.depth.test == DepthTest::Off {
            Reason::DrawnOver(winner.id)
        } else if both_are_ours && loser.entry.keys[sample] == winner.entry.keys[sample] {
            Reason::TiedWith(winner.id)
        } else {
            Reason::LostTo(winner.id)
        }
    }

    fn fragment(&self, place: usize) -> Fragment {
        let entrant = &self.entrants[place];
        let entry = entrant.entry;
        let (fate, reason) = self.judge(place);
        Fragment {
            id: entrant.id,
            order: entrant.draw.triangles_before + u64::from(entrant.id.triangle),
            fate,
            reason,
            left_to_bevy: entrant.draw.left_to_bevy,
            is_front: entry.has(Note::IsFront),
            shape: entry
                .shapes
                .shapes(self.view.viewport.min)
                .get(entry.shape as usize)
                .copied(),
            samples: (self.winners.iter().enumerate())
                .map(|(sample, &winner)| Coverage {
                    edges: entry.edges[sample],
                    covered: entrant.covers(sample),
                    won: winner == Some(place),
                })
                .collect(),
            barycentric: entry.barycentric,
            affine: entry.affine,
            corner_w: entry.corner_w,
            depth: entry.depth,
            stored_depth: entry.stored,
            distance: self.distance(entry),
            position: entry.position,
            normal: entry.normal,
            uv: entry.uv,
            color: LinearRgba::from_vec4(entry.color),
            mip_level: (entry.mip >= 0.0).then_some(entry.mip),
            terms: (fate == FragmentFate::Visible && entry.has(Note::HasTerms))
                .then_some(entry.parts),
        }
    }

    fn distance(&self, entry: &Entry) -> f32 {
        -self.view.view_from_world.transform_point3(entry.position).z
    }

    /// The fragments, and then the triangles that only lost a tie to the fill rule.
    pub fn fragments(&self) -> (Vec<Fragment>, Vec<Fragment>) {
        let all = (0..self.entrants.len()).map(|place| self.fragment(place));
        let (mut ties_lost, fragments): (Vec<_>, _) = all.partition(|fragment| {
            fragment.shape.is_some()
                && !fragment.samples.iter().any(|sample| sample.covered)
                && fragment.fate != FragmentFate::Clipped
        });
        ties_lost.retain(|fragment| fragment.reason == Reason::FillRule);
        (fragments, ties_lost)
    }

    /// The nearest see-through surface that shows, or else the opaque one with the most samples.
    pub fn surface(&self) -> Option<PickedSurface> {
        let shown = (0..self.entrants.len()).filter(|&place| {
            matches!(
                self.judge(place).0,
                FragmentFate::Visible | FragmentFate::Blended
            )
        });
        let merit = |place: usize| {
            let entrant = &self.entrants[place];
            let samples = self
                .winners
                .iter()
                .filter(|&&winner| winner == Some(place))
                .count();
            (
                entrant
                    .is_see_through()
                    .then_some(entrant.entry.depth.to_bits()),
                samples,
            )
        };
        let Entrant { entry, id, .. } = self.entrants[shown.max_by_key(|&place| merit(place))?];
        let nearest_corner = entry.nearest_corner as usize % 3;
        Some(PickedSurface {
            hit: Hit {
                entity: id.entity,
                triangle: id.triangle,
                depth: entry.depth,
                distance: self.distance(entry),
            },
            barycentric: entry.barycentric,
            nearest_corner,
            nearest_vertex: entry.indices[nearest_corner],
        })
    }
}
