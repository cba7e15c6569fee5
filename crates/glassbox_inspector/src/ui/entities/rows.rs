//! Sorts the meshes into the rows of the list.

use crate::ui::Inspected;
use bevy::{ecs::entity::EntityHashSet, prelude::Entity};
use glassbox_diagnosis::Cause;
use glassbox_probe::Drawn;
use glassbox_render::LeftToBevy;

/// All of one height, so that only those in view need laying out.
#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    /// How many meshes have one.
    Problems(usize),
    Cause(Cause),
    Heading(&'static str, usize),
    /// It runs on into the blank row after it.
    Reason(LeftToBevy),
    Blank,
    Mesh(Entity),
}

/// The meshes that match `search`: those with a problem by cause, then those left to Bevy by reason.
pub fn rows(drawn: &Drawn, inspected: &Inspected, search: &str) -> Vec<Row> {
    let needle = search.trim().to_lowercase();
    let matches = |text: String| text.to_lowercase().contains(&needle);
    let is_named = |mesh| needle.is_empty() || matches(inspected.name(mesh));
    let diagnosis = inspected.readings.diagnosis.as_deref();
    let cause_of = |mesh| diagnosis?.of(mesh)?.cause();
    let is_found =
        |mesh| is_named(mesh) || cause_of(mesh).is_some_and(|it| matches(it.to_string()));
    let problems = diagnosis.iter().flat_map(|it| it.problems());
    let mut problems =
        Vec::from_iter(problems.filter_map(|it| Some((it.entity, it.problem()?.cause))));
    let problem_count = problems.len();
    let faulty = EntityHashSet::from_iter(problems.iter().map(|(mesh, _)| *mesh));
    let is_sound = |mesh: Entity| !faulty.contains(&mesh);
    problems.retain(|(mesh, cause)| is_named(*mesh) || matches(cause.to_string()));
    problems.sort_by_key(|(_, cause)| *cause);

    let mut by_bevy = drawn.by_bevy.clone();
    by_bevy.retain(|(mesh, why)| is_sound(*mesh) && (is_found(*mesh) || matches(why.to_string())));
    by_bevy.sort_unstable_by_key(|(mesh, why)| (*why, mesh.index_u32()));
    let mut by_glassbox = drawn.by_glassbox.clone();
    by_glassbox.retain(|mesh| is_sound(*mesh) && is_found(*mesh));
    by_glassbox.sort_unstable_by_key(|mesh| mesh.index_u32());
    let mut listed = EntityHashSet::from_iter(drawn.by_bevy.iter().map(|(mesh, _)| *mesh));
    listed.extend(&drawn.by_glassbox);
    let judged = diagnosis
        .iter()
        .flat_map(|it| it.verdicts())
        .map(|it| it.entity);
    let undrawn =
        Vec::from_iter(judged.filter(|&it| !listed.contains(&it) && is_sound(it) && is_found(it)));

    let mut rows = Vec::new();
    let has_meshes = diagnosis.is_some_and(|it| !it.verdicts().is_empty());
    if has_meshes && (needle.is_empty() || !problems.is_empty()) {
        rows.push(Row::Problems(problem_count));
    }
    for group in problems.chunk_by(|a, b| a.1 == b.1) {
        rows.push(Row::Cause(group[0].1));
        rows.extend(group.iter().map(|(mesh, _)| Row::Mesh(*mesh)));
    }
    if !by_bevy.is_empty() {
        rows.push(Row::Heading("Left to Bevy", by_bevy.len()));
    }
    for group in by_bevy.chunk_by(|a, b| a.1 == b.1) {
        rows.extend([Row::Reason(group[0].1), Row::Blank]);
        rows.extend(group.iter().map(|(mesh, _)| Row::Mesh(*mesh)));
    }
    if !by_glassbox.is_empty() {
        rows.push(Row::Heading("Through Glassbox", by_glassbox.len()));
    }
    rows.extend(by_glassbox.into_iter().map(Row::Mesh));
    if !undrawn.is_empty() {
        rows.push(Row::Heading("Not drawn", undrawn.len()));
    }
    rows.extend(undrawn.into_iter().map(Row::Mesh));
    rows
}
