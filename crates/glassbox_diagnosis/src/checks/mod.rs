//! From a frame's tally and the entities themselves to verdicts: a module to a group of causes.

mod alpha;
mod assets;
mod case;
mod color;
mod darkness;
mod depth;
mod facing;
mod frustum;
mod lights;
mod material;
mod memory;
mod mesh;
mod placement;
mod size;
mod viewpoint;
mod visibility;

pub(crate) use memory::{Memory, remember};
pub(crate) use viewpoint::Viewpoint;

use crate::{Cause, Diagnosis, Finding, Verdict};
use bevy::{ecs::archetype::ArchetypeId, platform::collections::HashMap, prelude::*};
use case::Case;
use glassbox_probe::{Drawer, Tally};
use glassbox_render::LeftToBevy;
use mesh::MeshFacts;
use std::cmp::Reverse;

/// Reading this many of a mesh's triangles takes about as long as judging an entity.
const TRIANGLES_PER_ENTITY: usize = 128;

/// One camera's diagnosis, part of the way through.
pub(crate) struct Judge {
    view: Viewpoint,
    tally: Option<Tally>,
    /// Those still to be judged, the next one last.
    entities: Vec<Entity>,
    /// Many entities share each of these.
    material_types: HashMap<ArchetypeId, Option<Finding>>,
    diagnosis: Diagnosis,
}

impl Judge {
    pub fn new(world: &mut World, camera: Entity, tally: Option<Tally>) -> Self {
        let mut subjects =
            world.query_filtered::<Entity, Or<(With<Mesh3d>, With<WorldAssetRoot>)>>();
        let mut entities = Vec::from_iter(subjects.iter(world));
        entities.sort_by_key(|entity| Reverse(entity.index_u32()));
        let mut diagnosis = Diagnosis::default();
        diagnosis.is_compiling = tally.as_ref().is_some_and(|tally| tally.is_compiling);
        Self {
            view: Viewpoint::new(world, camera, tally.as_ref()),
            tally,
            entities,
            material_types: default(),
            diagnosis,
        }
    }

    /// Judges about `budget` entities more. Gives the diagnosis after the last.
    pub fn go_on(
        &mut self,
        world: &World,
        memory: &mut Memory,
        mut budget: usize,
    ) -> Option<Diagnosis> {
        while let Some(entity) = self.entities.pop() {
            let Ok(entity) = world.get_entity(entity) else {
                continue;
            };
            let mesh = entity.get::<Mesh3d>().map(|mesh| mesh.id());
            if let Some(id) = mesh.filter(|id| !memory.meshes.contains_key(id))
                && let Some(mesh) = world.resource::<Assets<Mesh>>().get(id)
            {
                let facts = memory.meshes.entry(id).or_insert(MeshFacts::of(mesh));
                budget = budget.saturating_sub(facts.triangles / TRIANGLES_PER_ENTITY);
            }
            if let Some(verdict) = self.judge(world, memory, entity) {
                self.diagnosis.push(verdict);
            }
            budget = budget.checked_sub(1)?;
        }
        Some(std::mem::take(&mut self.diagnosis))
    }

    fn judge(&mut self, world: &World, memory: &mut Memory, entity: EntityRef) -> Option<Verdict> {
        let id = entity.id();
        let mut verdict = Verdict::blank(world, id);
        let Some(mesh) = entity.get::<Mesh3d>() else {
            verdict.findings.push(assets::of_scene(world, entity)?);
            return Some(verdict);
        };
        let frame = self.tally.as_ref();
        let tally = frame.and_then(|it| it.of(id)).filter(|it| it.triangles > 0);
        verdict.pixels = tally.map_or(0, |tally| tally.shown);
        let material = entity.get::<MeshMaterial3d<StandardMaterial>>();
        let mut case = Case {
            world,
            entity,
            view: &self.view,
            tally,
            drawer: frame.map(|frame| frame.drawer(id)),
            mesh: memory.meshes.get(&mesh.id()),
            material: material.and_then(|it| world.resource::<Assets<StandardMaterial>>().get(it)),
            verdict,
        };
        let left_to_bevy = frame.and_then(|frame| frame.left_to_bevy(id));

        let material_type = self.material_types.entry(entity.archetype().id());
        let material_type = material_type.or_insert_with(|| material::of_type(world, entity));
        material::check(&mut case, material_type.as_ref());
        assets::check(
            &mut case,
            frame.and_then(|it| it.material(id)),
            &memory.failed_images,
        );
        mesh::check(&mut case, left_to_bevy);
        visibility::check(&mut case);
        viewpoint::check(&mut case);
        if placement::check(&mut case) {
            frustum::check(&mut case);
            facing::check(&mut case);
            depth::check(&mut case);
            size::check(&mut case);
        }
        match alpha::transparent(&case, &mut memory.alphas) {
            Some(finding) => {
                case.verdict.pixels = 0;
                case.report([finding]);
            }
            None => color::check(&mut case),
        }
        Some(close(case, left_to_bevy))
    }
}

/// Weighs the findings together, and leaves no unseen mesh without a word of why.
fn close(mut case: Case, left_to_bevy: Option<LeftToBevy>) -> Verdict {
    // What is hidden on purpose, such as a collider, need not be fit to draw.
    let is_put_away = (case.verdict.findings.iter())
        .any(|it| !it.is_problem && matches!(it.cause, Cause::Hidden | Cause::Layers));
    if is_put_away {
        (case.verdict.findings.iter_mut()).for_each(|it| it.is_problem = false);
    }
    let is_unexplained = case.verdict.pixels == 0 && case.verdict.findings.is_empty();
    let is_unmeasurable = matches!(
        left_to_bevy,
        Some(
            LeftToBevy::BadMesh(_)
                | LeftToBevy::TooLarge
                | LeftToBevy::Adapter(_)
                | LeftToBevy::ShaderError
        )
    );
    let unknown = match (case.drawer, case.tally, left_to_bevy) {
        (.., Some(LeftToBevy::NO_POSITIONS)) if !is_unexplained => None,
        (Some(Drawer::Bevy { .. }), None, Some(reason)) if is_unmeasurable => {
            Some(format!("what Bevy makes of it, because {reason}."))
        }
        _ if !is_unexplained || case.verdict.unknown.is_some() => None,
        (None, ..) => Some("what it shows, as the camera drew no frame to measure.".into()),
        (_, tally, _) if case.is_drawn() => {
            let but = match tally {
                None => "could not be measured",
                Some(_) => "left no depth where it should have",
            };
            Some(format!("how many pixels it has. It is drawn, but {but}."))
        }
        _ => {
            case.report([assets::not_on_gpu()]);
            None
        }
    };
    case.verdict.unknown = unknown.or(case.verdict.unknown);
    case.verdict.findings.sort_by_key(|finding| finding.cause);
    case.verdict
}
