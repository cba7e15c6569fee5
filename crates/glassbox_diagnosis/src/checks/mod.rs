//! From a frame's tally and the entities themselves to verdicts: a module to a group of causes.

mod assets;
mod color;
mod depth;
mod facing;
mod frustum;
mod lights;
mod material;
mod mesh;
mod placement;
mod viewpoint;
mod visibility;

pub(crate) use viewpoint::Viewpoint;

use crate::{Cause, Diagnoses, Diagnosis, Finding, Verdict, asking, words};
use bevy::{
    asset::AssetLoadFailedEvent, ecs::archetype::ArchetypeId, platform::collections::HashMap,
    prelude::*,
};
use glassbox_probe::{Drawer, MeshTally, Tally};
use glassbox_render::LeftToBevy;
use mesh::MeshFacts;

/// Reading this many of a mesh's triangles takes about as long as judging an entity.
const TRIANGLES_PER_ENTITY: usize = 128;

/// What is dear to find out, and is kept from one diagnosis to the next.
#[derive(Resource, Default)]
pub(crate) struct Memory {
    meshes: HashMap<AssetId<Mesh>, MeshFacts>,
    /// The greatest alpha of each image.
    alphas: HashMap<AssetId<Image>, f32>,
    /// A custom material's textures cannot be listed, so these are the only clue to why one never
    /// reaches the GPU.
    failed_images: Vec<AssetId<Image>>,
}

pub(crate) fn remember(
    mut memory: ResMut<Memory>,
    (diagnoses, server): (Res<Diagnoses>, Res<AssetServer>),
    mut failures: MessageReader<AssetLoadFailedEvent<Image>>,
    mut meshes: MessageReader<AssetEvent<Mesh>>,
    mut images: MessageReader<AssetEvent<Image>>,
) {
    if !failures.is_empty() {
        (memory.failed_images).retain(|&id| server.load_state(id).is_failed());
        (memory.failed_images).extend(failures.read().map(|failure| failure.id));
    }
    if !asking::is_in_use(diagnoses) {
        (memory.meshes, memory.alphas) = default();
        return;
    }
    forget_changed(&mut memory.meshes, &mut meshes);
    forget_changed(&mut memory.alphas, &mut images);
}

fn forget_changed<A: Asset, T>(
    known: &mut HashMap<AssetId<A>, T>,
    events: &mut MessageReader<AssetEvent<A>>,
) {
    for event in events.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id } =
            event
        {
            known.remove(id);
        }
    }
}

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

/// One mesh entity before the judge.
struct Case<'a> {
    world: &'a World,
    entity: EntityRef<'a>,
    view: &'a Viewpoint,
    /// `None` where the frame did not list it, or it has no triangle.
    tally: Option<MeshTally>,
    /// `None` where no frame was measured.
    drawer: Option<Drawer<'a>>,
    mesh: Option<&'a MeshFacts>,
    material: Option<&'a StandardMaterial>,
    verdict: Verdict,
}

impl Case<'_> {
    fn report(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.verdict.findings.extend(findings);
    }

    fn has(&self, cause: Cause) -> bool {
        self.verdict.findings.iter().any(|it| it.cause == cause)
    }

    fn name(&self, entity: Entity) -> String {
        words::name(self.world, entity)
    }

    /// The entity, then its ancestors.
    fn lineage(&self) -> impl Iterator<Item = EntityRef<'_>> {
        let parent = |it: &EntityRef| self.world.get_entity(it.get::<ChildOf>()?.parent()).ok();
        // Bevy does not forbid a cycle.
        std::iter::successors(Some(self.entity), parent).take(1024)
    }

    /// "it", or "its ancestor 'Name'".
    fn relative(&self, entity: Entity) -> String {
        match entity == self.entity.id() {
            true => "it".into(),
            false => format!("its ancestor {}", self.name(entity)),
        }
    }

    fn transform(&self) -> GlobalTransform {
        self.entity.get().copied().unwrap_or_default()
    }

    /// A sentence on what it would show if it were drawn.
    fn would_cover(&self, condition: &str) -> String {
        words::would_cover(condition, self.tally.map_or(0, |tally| tally.unwritten))
    }
}

/// `root` and everything below it.
pub(crate) fn descendants(world: &World, root: Entity) -> Vec<Entity> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&entity) = found.get(next) {
        let children = world.get::<Children>(entity).into_iter().flatten();
        found.extend(children.filter(|&&child| child != root));
        next += 1;
    }
    found
}

impl Judge {
    pub fn new(world: &mut World, camera: Entity, tally: Option<Tally>) -> Self {
        let mut subjects =
            world.query_filtered::<Entity, Or<(With<Mesh3d>, With<WorldAssetRoot>)>>();
        let mut entities = Vec::from_iter(subjects.iter(world));
        entities.sort_by_key(|entity| entity.index_u32());
        entities.reverse();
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
        let mut verdict = Verdict {
            entity: id,
            name: entity.get::<Name>().map(Name::to_string),
            pixels: 0,
            findings: Vec::new(),
            unknown: None,
        };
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
            frustum::check_size(&mut case);
        }
        color::check(&mut case, &mut memory.alphas);
        Some(close(case, left_to_bevy))
    }
}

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
    match (case.drawer, case.tally, left_to_bevy) {
        (.., Some(LeftToBevy::BadMesh("no positions"))) if !is_unexplained => {}
        (Some(Drawer::Bevy { .. }), None, Some(reason)) if is_unmeasurable => {
            case.verdict.unknown = Some(format!("what Bevy makes of it, because {reason}."));
        }
        _ if !is_unexplained || case.verdict.unknown.is_some() => {}
        (None, ..) => {
            case.verdict.unknown =
                Some("what it shows, as the camera drew no frame to measure.".into())
        }
        (Some(Drawer::Bevy { .. } | Drawer::Glassbox), None, _) => {
            case.verdict.unknown =
                Some("how many pixels it has. It is drawn, but could not be measured.".into());
        }
        (Some(Drawer::Bevy { .. } | Drawer::Glassbox), Some(_), _) => {
            case.verdict.unknown = Some(
                "how many pixels it has. It is drawn, but left no depth where it should have."
                    .into(),
            );
        }
        _ => case.report([assets::not_on_gpu()]),
    }
    case.verdict.findings.sort_by_key(|finding| finding.cause);
    case.verdict
}
