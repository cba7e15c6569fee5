//! What every check is given, and where it reports.

use super::{Viewpoint, mesh::MeshFacts};
use crate::{Cause, Finding, Verdict, words};
use bevy::prelude::*;
use glassbox_probe::{Drawer, MeshTally};

/// One mesh entity before the judge.
pub(super) struct Case<'a> {
    pub world: &'a World,
    pub entity: EntityRef<'a>,
    pub view: &'a Viewpoint,
    /// `None` where the frame did not list it, or it has no triangle.
    pub tally: Option<MeshTally>,
    /// `None` where no frame was measured.
    pub drawer: Option<Drawer<'a>>,
    pub mesh: Option<&'a MeshFacts>,
    pub material: Option<&'a StandardMaterial>,
    pub verdict: Verdict,
}

impl Case<'_> {
    pub fn report(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.verdict.findings.extend(findings);
    }

    pub fn has(&self, cause: Cause) -> bool {
        self.verdict.findings.iter().any(|it| it.cause == cause)
    }

    /// Whether a renderer was given it to draw.
    pub fn is_drawn(&self) -> bool {
        matches!(self.drawer, Some(Drawer::Glassbox | Drawer::Bevy { .. }))
    }

    pub fn name(&self, entity: Entity) -> String {
        words::name(self.world, entity)
    }

    /// The entity, then its ancestors.
    pub fn lineage(&self) -> impl Iterator<Item = EntityRef<'_>> {
        let parent = |it: &EntityRef| self.world.get_entity(it.get::<ChildOf>()?.parent()).ok();
        // Bevy does not forbid a cycle.
        std::iter::successors(Some(self.entity), parent).take(1024)
    }

    /// "it", or "its ancestor 'Name'".
    pub fn relative(&self, entity: Entity) -> String {
        match entity == self.entity.id() {
            true => "it".into(),
            false => format!("its ancestor {}", self.name(entity)),
        }
    }

    pub fn transform(&self) -> GlobalTransform {
        self.entity.get().copied().unwrap_or_default()
    }

    /// A sentence on what it would show if it were drawn.
    pub fn would_cover(&self, condition: &str) -> String {
        words::would_cover(condition, self.tally.map_or(0, |tally| tally.unwritten))
    }
}
