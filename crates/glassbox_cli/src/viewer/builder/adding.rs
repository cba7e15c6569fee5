//! Adds a shape, a light or a model where the user can see it, at a size that suits the view.

use std::path::PathBuf;

use anyhow::Result;
use bevy::{camera::primitives::Aabb, prelude::*};
use bevy_glassbox::{
    batch::scene::{OpenedModel, outline},
    prelude::*,
};

use super::{remember, things};
use crate::{
    scene::{
        SceneDescription, SceneMesh,
        description::{CameraPlace, Hex, Kind, Lights, Object},
    },
    viewer::{
        animations::Animations,
        files, notices,
        objects::{self, AddedAs, deleting::Deleted},
        orbit,
        shown::{self, Shown},
        staging::file_name,
    },
};

/// Each new thing takes the next of these colours, and the next of these places in the picture.
const COLORS: [[u8; 4]; 5] = [
    [0xf2, 0x66, 0x4d, 0xff],
    [0x47, 0x94, 0xf2, 0xff],
    [0xfa, 0xbd, 0x38, 0xff],
    [0x29, 0xb8, 0xa3, 0xff],
    [0xa3, 0x75, 0xeb, 0xff],
];
const PLACES: [Vec2; 6] = [
    vec2(0.5, 0.72),
    vec2(0.38, 0.68),
    vec2(0.62, 0.68),
    vec2(0.44, 0.85),
    vec2(0.57, 0.85),
    vec2(0.5, 0.52),
];

/// On the hidden entity of a model that is being added.
#[derive(Component)]
pub(super) enum Import {
    Reading(OpenedModel),
    /// It waits a frame, for the meshes' global transforms.
    Spawned,
}

/// On what the user has added since the scene was opened.
#[derive(Component)]
struct Built;

/// The scene holds something that it was not opened with.
pub fn has_built(world: &mut World) -> bool {
    let mut built = world.query_filtered::<(), (With<Built>, Without<Deleted>)>();
    built.iter(world).next().is_some()
}

/// A floor under the sun.
pub fn new_scene() -> SceneDescription {
    let floor = Object {
        name: "Floor".into(),
        add: Some(Kind::Plane),
        scale: Some(vec3(8.0, 1.0, 8.0)),
        color: Some(Hex([0x8c, 0x93, 0xa0, 0xff])),
        ..default()
    };
    SceneDescription {
        lighting: Some(Lights::Daylight),
        camera: Some(CameraPlace {
            eye: vec3(3.0, 4.5, 8.0),
            ..default()
        }),
        objects: vec![floor],
        ..default()
    }
}

/// Where a new thing stands, and how large a shape is there.
struct Plot {
    number: usize,
    foot: Vec3,
    normal: Vec3,
    size: f32,
}

fn next_plot(world: &mut World) -> Option<Plot> {
    let number = world
        .query_filtered::<(), (With<AddedAs>, With<objects::Label>)>()
        .iter(world)
        .count();
    let (focus, distance) = (things::focus(world)?, orbit::distance(world)?);
    let camera = shown::camera(world)?;
    let (eye, camera) = (things::pose(world, camera), world.get::<Camera>(camera)?);
    let viewport = camera.logical_viewport_rect()?;
    let place = viewport.min + PLACES[number % PLACES.len()] * viewport.size();
    let ray = camera.viewport_to_world(&eye, place).ok()?;
    let in_air = ray.plane_intersection_point(focus, InfinitePlane3d::new(eye.back()))?;
    let hit = things::hit(world, ray).filter(|(_, hit)| hit.distance < 2.0 * distance);
    let (foot, normal) = hit.map_or((in_air, Vec3::ZERO), |(_, hit)| (hit.point, hit.normal));
    let size = (distance / 10.0).log2().round().exp2();
    Some(Plot {
        number,
        foot,
        normal: normal.normalize_or_zero(),
        size,
    })
}

/// A shape or a light.
pub(super) fn add(world: &mut World, kind: &Kind) -> Option<Entity> {
    let Plot {
        number,
        foot,
        normal,
        size,
    } = next_plot(world)?;
    let mut object = match kind {
        Kind::Sun => Object {
            rotation: Some(vec3(-50.0, 40.0, 0.0)),
            ..default()
        },
        Kind::Lamp | Kind::Spot => Object {
            position: Some(foot + size * (normal + Vec3::Y)),
            range: Some(20.0 * size),
            ..default()
        },
        _ => Object {
            position: Some(foot + 0.5 * size * normal),
            scale: Some(Vec3::splat(size)),
            color: Some(Hex(COLORS[number % COLORS.len()])),
            ..default()
        },
    };
    let root = world.get_resource::<Shown>()?.root;
    let entity = objects::spawn(world, root, kind);
    if object.range.is_some() {
        object.intensity = objects::read(world, entity)
            .intensity
            .map(|it| it * size * size);
    }
    settle(world, entity, object);
    Some(entity)
}

/// `object` has its position in the world.
fn settle(world: &mut World, entity: Entity, mut object: Object) {
    let parent_from_world = things::parent_pose(world, entity).affine().inverse();
    object.position = object
        .position
        .map(|it| parent_from_world.transform_point3(it));
    shown::adopt(world, &[entity]);
    objects::apply(world, entity, &object);
    world.entity_mut(entity).insert(Built);
    remember(world, entity, Object::deletion());
}

/// Starts to read these files. Each is added to the scene once it has been read.
pub fn import(world: &mut World, paths: Vec<PathBuf>) {
    let start = |world: &mut World| -> Result<()> {
        let Some(root) = world.get_resource::<Shown>().map(|shown| shown.root) else {
            return Ok(());
        };
        for file in files::models(paths)? {
            let model = OpenedModel::new(world, &file.path, true)?;
            notices::busy(world, format!("Reading {}", file_name(&model)));
            let entity = objects::spawn(world, root, &Kind::Model(file.path));
            (world.entity_mut(entity)).insert((Import::Reading(model), Visibility::Hidden));
        }
        Ok(())
    };
    if let Err(error) = start(world) {
        notices::cannot_open(world, &error);
    }
}

pub(super) fn finish_imports(world: &mut World, imports: &mut QueryState<Entity, With<Import>>) {
    for entity in Vec::from_iter(imports.iter(world)) {
        let next = match world.entity_mut(entity).take() {
            Some(Import::Reading(model)) => spawn_if_read(world, entity, model),
            _ => {
                stand(world, entity);
                continue;
            }
        };
        match next {
            Ok(next) => _ = world.entity_mut(entity).insert(next),
            Err(error) => {
                world.despawn(entity);
                notices::cannot_open(world, &error);
            }
        }
    }
}

fn spawn_if_read(world: &mut World, entity: Entity, model: OpenedModel) -> Result<Import> {
    if model.contents(world)?.is_none() {
        return Ok(Import::Reading(model));
    }
    let remarks = world.resource_scope(|world, mut animations: Mut<Animations>| {
        objects::spawn_model(world, entity, &model, None, &mut animations)
    })?;
    notices::remarks(world, remarks);
    Ok(Import::Spawned)
}

/// Files are in any units, so a model is scaled to twice the size of a shape.
fn stand(world: &mut World, model: Entity) {
    let plot = next_plot(world);
    let meshes = SceneMesh::all_under(world, model, "");
    let origin = things::pose(world, model).translation();
    let bounds = Aabb::enclosing(outline(world, &meshes).map(|point| point - origin));
    let mut object = Object::default();
    if let Some((plot, bounds)) = plot.zip(bounds) {
        let scale = Some(plot.size / bounds.half_extents.max_element());
        let scale = scale.filter(|it| it.is_normal()).unwrap_or(1.0);
        let foot = Vec3::from(bounds.center.with_y(bounds.min().y));
        (object.position, object.scale) =
            (Some(plot.foot - scale * foot), Some(Vec3::splat(scale)));
    }
    world.entity_mut(model).insert(Visibility::Inherited);
    settle(world, model, object);
    world.resource_mut::<Inspector>().selection = meshes.first().map(|it| Selection::of(it.entity));
}
