//! What each kind of thing is like when it is added.

use std::collections::HashMap;

use anyhow::Result;
use bevy::prelude::*;
use bevy_glassbox::{
    batch::{
        Look,
        scene::{self, OpenedModel, SceneMesh},
    },
    prelude::*,
};

use super::Paint;
use crate::{
    scene::description::{Hex, Kind, real},
    viewer::{animations::Animations, staging::file_name},
};

/// On what was added to the scene, and was not part of its example.
#[derive(Component)]
pub struct AddedAs(pub Kind);

/// A shape or a light. For a model, only the entity that [`spawn_model`] puts it under.
pub fn spawn(world: &mut World, parent: Entity, kind: &Kind) -> Entity {
    let common = (
        Name::new(kind.name()),
        AddedAs(kind.clone()),
        ChildOf(parent),
    );
    let mut entity = world.spawn((common, Transform::IDENTITY, Visibility::default()));
    let (radius, height) = (0.5, 1.0);
    let surface = |shape, u, v| ParametricSurface::new(shape, uvec2(u, v));
    let downwards = Transform::IDENTITY.looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    match kind {
        Kind::Cube => {
            let cube = entity.world_scope(|world| world.add_asset::<Mesh>(Cuboid::default()));
            entity.insert(Mesh3d(cube))
        }
        Kind::Sphere => entity.insert(surface(SurfaceShape::Sphere { radius }, 12, 24)),
        Kind::Torus => {
            let (major, minor) = (0.35, 0.15);
            entity.insert(surface(SurfaceShape::Torus { major, minor }, 12, 24))
        }
        Kind::Cylinder => entity.insert(surface(SurfaceShape::Cylinder { radius, height }, 1, 24)),
        Kind::Cone => entity.insert(surface(SurfaceShape::Cone { radius, height }, 4, 24)),
        Kind::Plane => entity.insert(surface(SurfaceShape::Plane { size: Vec2::ONE }, 4, 4)),
        Kind::Triangle => {
            let corners = [vec3(-0.5, -0.5, 0.0), vec3(0.5, -0.5, 0.0), 0.5 * Vec3::Y];
            entity.insert(Primitive::new(Topology::Triangles, corners))
        }
        Kind::Points(points) => {
            let points = Primitive::new(Topology::Points, points.iter().copied());
            entity.insert((points, PointRadius(4.0), LineWidth(2.0)))
        }
        Kind::Model(path) => entity.insert((
            AddedAs(Kind::Model(real(path))),
            Paint(Look::default().color.into()),
        )),
        Kind::Sun => {
            let illuminance = 3000.0;
            entity.insert((
                DirectionalLight {
                    illuminance,
                    ..default()
                },
                downwards,
            ))
        }
        Kind::Lamp => {
            let intensity = 150_000.0;
            entity.insert(PointLight {
                intensity,
                ..default()
            })
        }
        Kind::Spot => {
            let spot = SpotLight {
                intensity: 300_000.0,
                inner_angle: 20_f32.to_radians(),
                outer_angle: 30_f32.to_radians(),
                ..default()
            };
            entity.insert((spot, downwards))
        }
    };
    if entity.contains::<Mesh3d>() {
        let material = entity.world_scope(|world| world.add_asset(material(kind)));
        entity.insert(MeshMaterial3d::<StandardMaterial>(material));
    }
    entity.id()
}

fn material(kind: &Kind) -> StandardMaterial {
    let mut material = StandardMaterial {
        perceptual_roughness: 0.6,
        // Points and lines have no normals to be lit by.
        unlit: matches!(kind, Kind::Points(_)),
        ..Look::default().color.into()
    };
    // Their insides show.
    if matches!(kind, Kind::Cylinder | Kind::Cone) {
        (material.double_sided, material.cull_mode) = (true, None);
    }
    material
}

/// Puts a model that has been read under `root`, and starts its first animation. Gives what the
/// user should know of it.
pub fn spawn_model(
    world: &mut World,
    root: Entity,
    model: &OpenedModel,
    color: Option<Hex>,
    animations: &mut Animations,
) -> Result<Vec<String>> {
    let (contents_root, meshes) = model.spawn(world, root)?;
    // Its name is the file's path, which would not survive a move.
    world.entity_mut(contents_root).remove::<Name>();
    copy_assets(world, &meshes);
    scene::paint_uncolored(
        world,
        &meshes,
        color.map_or(Look::default().color, Color::from),
    );
    scene::show_points_and_lines(world, &meshes);

    let Some(contents) = model.contents(world)? else {
        return Ok(Vec::new());
    };
    let name = file_name(model);
    let remarks = contents
        .warnings
        .iter()
        .map(|line| format!("{name}: {line}"));
    let remarks = remarks.collect();
    let clips = contents.gltf.as_ref().map(Animations::clips_of);
    animations.add(world, contents_root, clips.unwrap_or_default());
    Ok(remarks)
}

/// The loader's meshes are shared with other copies of the model, and replaced when it is read
/// again. Either would spoil a moved vertex.
fn copy_assets(world: &mut World, meshes: &[SceneMesh]) {
    let mut copies = HashMap::new();
    for mesh in meshes {
        let original = world.get::<Mesh3d>(mesh.entity).map(|it| it.id());
        let copy = copies.entry(original).or_insert_with(|| {
            let asset = mesh.asset(world)?.clone();
            Some(Mesh3d(world.add_asset(asset)))
        });
        if let Some(copy) = copy {
            world.entity_mut(mesh.entity).insert(copy.clone());
        }
    }
}
