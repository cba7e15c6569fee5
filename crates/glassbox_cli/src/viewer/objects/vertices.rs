//! A mesh's tessellation, topology and vertices.

use std::collections::BTreeMap;

use bevy::{mesh::VertexAttributeValues, prelude::*};
use bevy_glassbox::prelude::*;

use crate::scene::{
    self,
    description::{Joining, Object},
};

/// On a surface whose mesh is about to be made: the edit to make to that.
#[derive(Component)]
pub(super) struct Reshape(Object);

/// How this mesh was joined, as a fan or a loop cannot be told from the mesh.
#[derive(Component)]
struct Joined(AssetId<Mesh>, Topology);

pub fn mesh<'w>(world: &'w World, entity: EntityRef) -> Option<&'w Mesh> {
    world
        .resource::<Assets<Mesh>>()
        .get(entity.get::<Mesh3d>()?)
}

/// In the mesh's own space. Borrowed, as the Vertices tool asks in every frame.
#[derive(Clone, Copy)]
pub enum Positions<'w> {
    OfPrimitive(&'w [Vec3]),
    OfMesh(&'w [[f32; 3]]),
}

impl Positions<'_> {
    pub fn count(self) -> usize {
        match self {
            Self::OfPrimitive(points) => points.len(),
            Self::OfMesh(positions) => positions.len(),
        }
    }

    pub fn get(self, vertex: u32) -> Option<Vec3> {
        match self {
            Self::OfPrimitive(points) => points.get(vertex as usize).copied(),
            Self::OfMesh(positions) => positions.get(vertex as usize).map(|&it| it.into()),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Vec3> {
        (0..).map_while(move |vertex| self.get(vertex))
    }
}

pub fn positions(world: &World, entity: Entity) -> Positions<'_> {
    let entity = world.entity(entity);
    match entity.get::<Primitive>() {
        Some(primitive) => Positions::OfPrimitive(&primitive.points),
        None => Positions::OfMesh(
            mesh(world, entity)
                .map(scene::positions)
                .unwrap_or_default(),
        ),
    }
}

fn positions_of(mesh: &Mesh) -> Vec<Vec3> {
    scene::positions(mesh).iter().map(|&it| it.into()).collect()
}

/// Those that are not where they `were`, or where a surface's formula puts them.
pub fn moved(world: &World, entity: Entity, were: &[Vec3]) -> BTreeMap<u32, Vec3> {
    let surface = world.get::<ParametricSurface>(entity);
    let of_formula = surface
        .and_then(|it| it.mesh().ok())
        .map(|it| positions_of(&it));
    let pairs = (positions(world, entity).iter()).zip(of_formula.as_deref().unwrap_or(were));
    (0..)
        .zip(pairs)
        .filter(|(_, (now, was))| now != *was && now.is_finite())
        .map(|(number, (now, _))| (number, now))
        .collect()
}

pub(super) fn topology(world: &World, entity: EntityRef) -> Option<Topology> {
    if let Some(primitive) = entity.get::<Primitive>() {
        return Some(primitive.topology);
    }
    // An image, a sprite or a label makes its own mesh.
    let shown = entity
        .get::<Mesh3d>()
        .filter(|_| !entity.contains::<QuadStyle>())?;
    match (entity.get::<Joined>(), mesh(world, entity)) {
        (Some(&Joined(id, topology)), _) if id == shown.id() => Some(topology),
        (_, Some(mesh)) => Some(Topology::of(mesh)),
        // A surface's first mesh may be yet to come.
        (_, None) => (entity.contains::<ParametricSurface>()).then_some(Topology::Triangles),
    }
}

pub(super) fn apply(world: &mut World, entity: Entity, edit: &Object) {
    let has_mesh = mesh(world, world.entity(entity)).is_some();
    let mut target = world.entity_mut(entity);
    if let Some(mut surface) = target.get_mut::<ParametricSurface>()
        && (edit.cells.is_some() || !has_mesh || surface.is_added())
    {
        surface.cells = edit.cells.unwrap_or(surface.cells);
        target.insert(Reshape(edit.clone()));
    } else if edit.topology.is_some() || !edit.vertices.is_empty() {
        reshape(world, entity, edit);
    }
}

pub(super) fn reshape_new_meshes(
    world: &mut World,
    waiting: &mut QueryState<Entity, With<Reshape>>,
) {
    for entity in Vec::from_iter(waiting.iter(world)) {
        if let Some(Reshape(edit)) = world.entity_mut(entity).take() {
            reshape(world, entity, &edit);
        }
    }
}

fn reshape(world: &mut World, entity: Entity, edit: &Object) {
    if let Some(mut primitive) = world.get_mut::<Primitive>(entity) {
        primitive.topology = edit.topology.map_or(primitive.topology, |it| it.0);
        return move_vertices(&mut primitive.points, edit);
    }
    let Some(shown) = world.get::<Mesh3d>(entity).map(|it| it.id()) else {
        return;
    };
    let mut meshes = world.resource_mut::<Assets<Mesh>>();
    if !edit.vertices.is_empty()
        && let Some(mut mesh) = meshes.get_mut(shown)
        && let Ok(VertexAttributeValues::Float32x3(positions)) =
            mesh.try_attribute_mut(Mesh::ATTRIBUTE_POSITION)
    {
        move_vertices(positions, edit);
    }
    if let Some((Joining(topology), mesh)) = edit.topology.zip(meshes.get(shown))
        && let Ok(rejoined) = topology.rejoin(mesh)
    {
        let rejoined = meshes.add(rejoined);
        let joined = Joined(rejoined.id(), topology);
        world.entity_mut(entity).insert((joined, Mesh3d(rejoined)));
    }
}

fn move_vertices(positions: &mut [impl From<Vec3>], edit: &Object) {
    for (&number, &to) in &edit.vertices {
        if let Some(position) = positions.get_mut(number as usize) {
            *position = to.into();
        }
    }
}
