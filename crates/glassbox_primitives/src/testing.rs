//! What the unit tests share.

use std::f32::consts::TAU;

use bevy::{camera::visibility::VisibilityPlugin, math::DVec3, mesh::MeshPlugin, prelude::*};

use crate::{PrimitivesPlugin, mesh_data};

/// An app with Bevy's bounds and visibility, and no renderer.
pub fn app() -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin::default(),
        TransformPlugin,
        MeshPlugin,
        VisibilityPlugin,
        PrimitivesPlugin,
    ))
    .init_asset::<StandardMaterial>();
    app
}

pub fn mesh_of(app: &App, entity: Entity) -> Option<&Mesh> {
    let handle = app.world().get::<Mesh3d>(entity)?;
    app.world().resource::<Assets<Mesh>>().get(handle)
}

/// The star polygon {`count`/`step`} on the unit circle of the xy plane, anticlockwise.
pub fn regular(count: usize, step: usize) -> Vec<Vec3> {
    let angles = (0..count).map(|n| TAU * (n * step % count) as f32 / count as f32);
    angles.map(|it| Vec2::from_angle(it).extend(0.0)).collect()
}

pub fn indices(mesh: &Mesh) -> Vec<u32> {
    mesh.indices().unwrap().iter().map(|it| it as u32).collect()
}

pub fn corners(mesh: &Mesh) -> Vec<[DVec3; 3]> {
    let position = |index: u32| Vec3::from(mesh_data::positions(mesh)[index as usize]).as_dvec3();
    let triangles = mesh_data::triangles(mesh).into_iter();
    triangles.map(|triangle| triangle.map(position)).collect()
}

/// For each triangle, a vector out of its front that is as long as its area.
pub fn area_vectors(mesh: &Mesh) -> Vec<DVec3> {
    let triangles = corners(mesh).into_iter();
    triangles
        .map(|[a, b, c]| (b - a).cross(c - a) / 2.0)
        .collect()
}

pub fn area(mesh: &Mesh) -> f64 {
    area_vectors(mesh).iter().map(|area| area.length()).sum()
}
