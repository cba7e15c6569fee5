//! Between an [`Object`] and its entity.

pub mod deleting;
mod labels;
mod lights;
mod spawning;
pub mod vertices;

pub use labels::{Label, Labels};
pub use spawning::{AddedAs, spawn, spawn_model};

use bevy::{animation::AnimationTargetId, prelude::*};
use bevy_glassbox::{batch::scene::paint_uncolored, prelude::*};

use crate::scene::{
    SceneMesh,
    description::{Hex, Joining, Object},
};

/// On a model: the colour of its meshes that have none.
#[derive(Component)]
struct Paint(Hex);

pub fn plugin(app: &mut App) {
    app.add_systems(Last, vertices::reshape_new_meshes);
}

/// Every property that `entity` has, as it is now.
pub fn read(world: &World, entity: Entity) -> Object {
    let entity = world.entity(entity);
    // An animation would undo any edit.
    let transform = (entity.get::<Transform>()).filter(|_| !entity.contains::<AnimationTargetId>());
    let steps = entity
        .get::<TransformSteps>()
        .map_or(&[][..], |steps| steps);
    let material = material(entity, world);
    let color = material.map(|it| it.base_color.into());
    let mut object = Object {
        position: transform.map(|it| it.translation),
        rotation: transform.map(|it| degrees(it.rotation)),
        scale: transform.map(|it| it.scale),
        steps: Some(steps.iter().map(|&step| step.into()).collect()),
        cells: entity.get::<ParametricSurface>().map(|it| it.cells),
        topology: vertices::topology(world, entity).map(Joining),
        point_radius: entity.get::<PointRadius>().map(|it| it.0),
        line_width: entity.get::<LineWidth>().map(|it| it.0),
        color: color.or(entity.get::<Paint>().map(|it| it.0)),
        roughness: material.map(|it| it.perceptual_roughness),
        metallic: material.map(|it| it.metallic),
        unlit: material.map(|it| it.unlit),
        text: entity.get::<TextQuads>().map(|it| it.0.clone()),
        on: Some(entity.get() != Some(&Visibility::Hidden)),
        deleted: Some(entity.contains::<deleting::Deleted>()),
        ..default()
    };
    lights::read(entity, &mut object);
    object
}

/// As [`Object::rotation`] has it.
pub fn degrees(rotation: Quat) -> Vec3 {
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    // Rounding hides the noise of the conversion, and adding zero turns -0 into 0.
    (1e4 * vec3(x, y, z).map(f32::to_degrees)).round() / 1e4 + 0.0
}

/// An image, a sprite or a label has none: its material is made from it.
fn material<'w>(entity: EntityRef, world: &'w World) -> Option<&'w StandardMaterial> {
    let handle = entity.get::<MeshMaterial3d<StandardMaterial>>();
    let handle = handle.filter(|_| !entity.contains::<QuadStyle>())?;
    world.resource::<Assets<StandardMaterial>>().get(handle)
}

/// Gives `entity` the properties that `edit` has. One that does not suit it is passed over.
pub fn apply(world: &mut World, entity: Entity, edit: &Object) {
    let edit = &edit.clone().unlike(&read(world, entity));
    let mut target = world.entity_mut(entity);
    if let Some(mut transform) = target.get_mut::<Transform>() {
        let turn = |degrees: Vec3| {
            let Vec3 { x, y, z } = degrees.map(f32::to_radians);
            Quat::from_euler(EulerRot::YXZ, y, x, z)
        };
        transform.translation = edit.position.unwrap_or(transform.translation);
        transform.rotation = edit.rotation.map_or(transform.rotation, turn);
        transform.scale = edit.scale.unwrap_or(transform.scale);
    }
    if let Some(steps) = edit.transform_steps() {
        target.insert(steps);
    }
    if let Some(radius) = edit.point_radius {
        target.insert(PointRadius(radius));
    }
    if let Some(width) = edit.line_width {
        target.insert(LineWidth(width));
    }
    if let Some((text, mut label)) = edit.text.clone().zip(target.get_mut::<TextQuads>()) {
        label.0 = text;
    }
    if let Some(on) = edit.on {
        target.insert(if on {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
    lights::apply(&mut target, edit);
    paint(world, entity, edit);
    vertices::apply(world, entity, edit);
    if let Some(is_deleted) = edit.deleted {
        deleting::set(world, entity, is_deleted);
    }
}

fn paint(world: &mut World, entity: Entity, edit: &Object) {
    if let Some(color) = edit
        .color
        .filter(|_| world.entity(entity).contains::<Paint>())
    {
        world.entity_mut(entity).insert(Paint(color));
        let meshes = SceneMesh::all_under(world, entity, "");
        paint_uncolored(world, &meshes, color.into());
    }
    let is_edited = (edit.color, edit.roughness, edit.metallic, edit.unlit) != default();
    if let Some(old) = material(world.entity(entity), world).filter(|_| is_edited) {
        // A new one, as other entities may share the old.
        let new = world.add_asset::<StandardMaterial>(StandardMaterial {
            base_color: edit.color.map_or(old.base_color, Color::from),
            perceptual_roughness: edit.roughness.unwrap_or(old.perceptual_roughness),
            metallic: edit.metallic.unwrap_or(old.metallic),
            unlit: edit.unlit.unwrap_or(old.unlit),
            ..old.clone()
        });
        world.entity_mut(entity).insert(MeshMaterial3d(new));
    }
}
