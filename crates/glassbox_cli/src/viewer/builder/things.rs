//! What counts as one thing, where it is, and which one is under the pointer.

use bevy::{camera::primitives::Aabb, picking::mesh_picking::ray_cast::RayMeshHit, prelude::*};
use bevy_glassbox::batch::scene::corners;

use crate::viewer::{
    hierarchy::{family, lineage},
    objects::{AddedAs, Label, Labels, deleting::is_gone},
    orbit, shown,
};

/// In the order in which they came.
pub fn all(world: &World) -> Vec<Entity> {
    let labelled = world.resource::<Labels>().entities.iter().copied();
    let is_thing = |&entity: &Entity| {
        world
            .get_entity(entity)
            .is_ok_and(|it| it.contains::<AddedAs>() || it.contains::<Mesh3d>() || is_light(it))
            && holding(world, entity) == Some(entity)
            && !is_gone(world, entity)
    };
    labelled.filter(is_thing).collect()
}

pub fn is_light(entity: EntityRef) -> bool {
    entity.contains::<DirectionalLight>()
        || entity.contains::<PointLight>()
        || entity.contains::<SpotLight>()
}

/// The thing that `entity` is, or is a part of. A model is one thing.
pub fn holding(world: &World, entity: Entity) -> Option<Entity> {
    let added = lineage(world, entity).find(|&it| world.get::<AddedAs>(it).is_some());
    added.or_else(|| lineage(world, entity).find(|&it| world.get::<Label>(it).is_some()))
}

/// Those of `root` and under it.
pub fn meshes(world: &mut World, root: Entity) -> Vec<Entity> {
    let mut meshes = family(world, root);
    meshes.retain(|&it| world.get::<Mesh3d>(it).is_some());
    meshes
}

pub fn pose(world: &World, entity: Entity) -> GlobalTransform {
    world.get(entity).copied().unwrap_or_default()
}

/// The space that its position and rotation are given in.
pub fn parent_pose(world: &World, entity: Entity) -> GlobalTransform {
    let parent = world.get(entity).map(ChildOf::parent);
    parent.map(|it| pose(world, it)).unwrap_or_default()
}

/// Round its meshes, in its own space.
pub fn bounds(world: &mut World, thing: Entity) -> Option<Aabb> {
    let thing_from_world = pose(world, thing).affine().inverse();
    let meshes = meshes(world, thing);
    let boxes = meshes.iter().filter_map(|&mesh| {
        let thing_from_mesh = thing_from_world * pose(world, mesh).affine();
        Some(corners(world.get(mesh)?).map(|it| thing_from_mesh.transform_point3(it)))
    });
    Aabb::enclosing(boxes.flatten())
}

/// The point that the camera orbits round.
pub fn focus(world: &World) -> Option<Vec3> {
    let eye = pose(world, shown::camera(world)?);
    Some(eye.translation() + eye.forward() * orbit::distance(world)?)
}

/// Where a light's handle is. A sun has no place, so its handle is on a ball round the focus.
pub fn light_place(world: &World, light: Entity) -> Vec3 {
    let pose = pose(world, light);
    let is_sun = world.get::<DirectionalLight>(light).is_some();
    match focus(world).zip(orbit::distance(world)).filter(|_| is_sun) {
        Some((focus, distance)) => focus + pose.back() * 0.25 * distance,
        None => pose.translation(),
    }
}

/// The nearest triangle along `ray`.
pub fn hit(world: &mut World, ray: Ray3d) -> Option<(Entity, RayMeshHit)> {
    fn cast(In(ray): In<Ray3d>, mut caster: MeshRayCast) -> Option<(Entity, RayMeshHit)> {
        let settings = MeshRayCastSettings::default().with_visibility(RayCastVisibility::Visible);
        caster.cast_ray(ray, &settings).first().cloned()
    }
    world.run_system_cached_with(cast, ray).ok()?
}
