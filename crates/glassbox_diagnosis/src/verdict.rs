//! The answers: a finding, a mesh's verdict, and a camera's verdicts together.

use crate::{Cause, words};
use bevy::prelude::*;
use std::{borrow::Cow, fmt};

/// One reason why a mesh cannot be seen, or not properly.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub cause: Cause,
    /// Whether it looks like a mistake. Being off screen or behind something is only a state.
    pub is_problem: bool,
    /// What was measured, and what the fix would reveal where that could be tried.
    pub detail: String,
    /// What to do about it, in Bevy's terms.
    pub fix: Cow<'static, str>,
}

impl Finding {
    /// A finding that looks like a mistake.
    pub fn problem(
        cause: Cause,
        detail: impl Into<String>,
        fix: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self {
            cause,
            is_problem: true,
            detail: detail.into(),
            fix: fix.into(),
        }
    }

    /// A finding that a sound scene may have too.
    pub fn state(
        cause: Cause,
        detail: impl Into<String>,
        fix: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self::problem(cause, detail, fix).problem_if(false)
    }

    pub(crate) fn problem_if(self, is_problem: bool) -> Self {
        Self { is_problem, ..self }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {} {}", self.cause, self.detail, self.fix)
    }
}

/// What one camera shows of one mesh entity. It displays as a report in sentences.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// It has a `Mesh3d`, or is the root of a scene that has not loaded.
    pub entity: Entity,
    /// Its `Name`.
    pub name: Option<String>,
    /// How many pixels of the camera's real picture it shows in, wholly or in part.
    pub pixels: u32,
    /// In the order of the pipeline.
    pub findings: Vec<Finding>,
    /// What could not be measured, such as where its own vertex shader puts it.
    pub unknown: Option<String>,
}

impl Verdict {
    /// With no pixel and no finding yet.
    pub(crate) fn blank(world: &World, entity: Entity) -> Self {
        Self {
            entity,
            name: world.get::<Name>(entity).map(Name::to_string),
            pixels: 0,
            findings: Vec::new(),
            unknown: None,
        }
    }

    /// It shows in at least one pixel, and has no problem.
    pub fn is_visible(&self) -> bool {
        self.pixels > 0 && self.problem().is_none()
    }

    /// The first finding that looks like a mistake.
    pub fn problem(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.is_problem)
    }

    /// The first finding of a mesh that shows nowhere, or the first problem of one that shows.
    pub fn finding(&self) -> Option<&Finding> {
        match self.pixels {
            0 => self.findings.first(),
            _ => self.problem(),
        }
    }

    /// The cause of [`Self::finding`].
    pub fn cause(&self) -> Option<Cause> {
        Some(self.finding()?.cause)
    }

    /// Whether it will change by itself, as something finishes loading.
    pub(crate) fn is_pending(&self) -> bool {
        self.problem().is_none()
            && self
                .findings
                .iter()
                .any(|it| it.cause == Cause::AssetLoading)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = match &self.name {
            Some(name) => format!("'{name}' ({})", self.entity),
            None => format!("Entity {}", self.entity),
        };
        match self.pixels {
            0 if self.unknown.is_some() => write!(f, "{name} has no pixel that can be counted.")?,
            0 => write!(f, "{name} is not seen.")?,
            pixels => write!(f, "{name} is seen in {}.", words::count(pixels, "pixel"))?,
        }
        for finding in &self.findings {
            write!(f, "\n  {finding}")?;
        }
        match &self.unknown {
            Some(unknown) => write!(f, "\n  Not known: {unknown}"),
            None => Ok(()),
        }
    }
}

/// A verdict for every mesh entity, from one frame of one camera.
#[derive(Debug, Default)]
pub struct Diagnosis {
    /// By the index of the entity.
    verdicts: Vec<Verdict>,
    /// Places in `verdicts`.
    problems: Vec<usize>,
    /// Whether a pipeline was compiling, so that the picture may have lacked something.
    pub(crate) is_compiling: bool,
}

impl Diagnosis {
    /// In the order of the entities' indices.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// Those that have a [problem](Verdict::problem).
    pub fn problems(&self) -> impl ExactSizeIterator<Item = &Verdict> {
        self.problems.iter().map(|&place| &self.verdicts[place])
    }

    /// `None` for an entity that had no mesh then.
    pub fn of(&self, entity: Entity) -> Option<&Verdict> {
        let place =
            (self.verdicts).binary_search_by_key(&entity.index_u32(), |it| it.entity.index_u32());
        Some(&self.verdicts[place.ok()?]).filter(|verdict| verdict.entity == entity)
    }

    /// Call in the order of the entities' indices.
    pub(crate) fn push(&mut self, verdict: Verdict) {
        self.problems
            .extend(verdict.problem().map(|_| self.verdicts.len()));
        self.verdicts.push(verdict);
    }
}

/// For showing verdicts that were made elsewhere.
impl FromIterator<Verdict> for Diagnosis {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut verdicts = Vec::from_iter(verdicts);
        verdicts.sort_by_key(|verdict| verdict.entity.index_u32());
        let mut diagnosis = Self::default();
        verdicts
            .into_iter()
            .for_each(|verdict| diagnosis.push(verdict));
        diagnosis
    }
}
