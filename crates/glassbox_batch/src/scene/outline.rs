//! The points that a camera must see, to see a whole scene.

use bevy::{
    camera::primitives::Aabb,
    mesh::{morph::MeshMorphWeights, skinning::SkinnedMesh},
    prelude::*,
};

use super::SceneMesh;

/// On a mesh that may run out of the picture, and that framing ignores.
#[derive(Component)]
pub struct Backdrop;

/// Points of the world whose hull holds `meshes`.
pub fn outline<'w>(world: &'w World, meshes: &'w [SceneMesh]) -> impl Iterator<Item = Vec3> + 'w {
    (meshes.iter().map(|mesh| world.entity(mesh.entity)))
        .filter(|entity| !entity.contains::<Backdrop>())
        .flat_map(|entity| of_mesh(world, entity))
        .filter(|point| point.is_finite())
}

/// Its vertices, or if they move, its box's corners.
fn of_mesh<'w>(world: &'w World, entity: EntityRef<'w>) -> impl Iterator<Item = Vec3> + 'w {
    let is_rigid = !entity.contains::<SkinnedMesh>() && !entity.contains::<MeshMorphWeights>();
    let vertices = (entity.get::<Mesh3d>().filter(|_| is_rigid))
        .and_then(|mesh| world.resource::<Assets<Mesh>>().get(mesh))
        .and_then(|mesh| {
            mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)
                .ok()?
                .as_float3()
        });
    let bounds = entity.get::<Aabb>().filter(|_| vertices.is_none());
    let transform = entity.get::<GlobalTransform>().copied().unwrap_or_default();
    (vertices.into_iter().flatten().copied().map(Vec3::from))
        .chain(bounds.into_iter().flat_map(corners))
        .map(move |point| transform.transform_point(point))
}

/// Bits 0, 1 and 2 of a corner's number say whether it has the greater x, y and z.
pub fn corners(bounds: &Aabb) -> [Vec3; 8] {
    std::array::from_fn(|corner| {
        let at_max = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        Vec3::select(at_max, bounds.max().into(), bounds.min().into())
    })
}
