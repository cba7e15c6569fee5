//! Shows each batch on a mesh entity, and reuses the entities from frame to frame.

use std::mem::discriminant;

use bevy::{ecs::query::QueryData, light::NotShadowCaster, prelude::*};
use glassbox_render::{LineWidth, PointRadius};

use super::{batch::Kind, frame::Frame};
use crate::retained::replace_if_different;

/// How long an entity waits, hidden, for another batch. Blinking shapes keep their entity, and a
/// burst of many sizes leaves nothing behind.
pub(super) const IDLE_FRAMES: u32 = 120;

#[derive(Component)]
pub(super) struct Pooled {
    kind: Kind,
    mesh: Handle<Mesh>,
    idle_frames: u32,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Slot {
    entity: Entity,
    pooled: &'static mut Pooled,
    visibility: &'static mut Visibility,
}

pub(super) fn show_batches(
    mut commands: Commands,
    mut frame: ResMut<Frame>,
    meshes: Option<ResMut<Assets<Mesh>>>,
    materials: Option<ResMut<Assets<StandardMaterial>>>,
    mut slots: Query<Slot>,
) {
    let mut batches = frame.finish();
    let (Some(mut meshes), Some(mut materials)) = (meshes, materials) else {
        return;
    };

    let mut spare = Vec::new();
    for mut slot in &mut slots {
        let kind = slot.pooled.kind;
        match batches.remove(&kind) {
            Some(batch) => slot.show(batch.into_mesh(kind), &mut meshes),
            None => spare.push(slot),
        }
    }

    for (kind, batch) in batches {
        let mesh = batch.into_mesh(kind);
        let fits_but_for_size =
            |it: &SlotItem| discriminant(&it.pooled.kind) == discriminant(&kind);
        let entity = if let Some(found) = spare.iter().position(fits_but_for_size) {
            let mut slot = spare.swap_remove(found);
            slot.pooled.kind = kind;
            slot.show(mesh, &mut meshes);
            commands.entity(slot.entity)
        } else {
            let mesh = meshes.add(mesh);
            commands.spawn((
                Mesh3d(mesh.clone()),
                MeshMaterial3d(materials.add(material(kind))),
                Visibility::Inherited,
                NotShadowCaster,
                Pooled {
                    kind,
                    mesh,
                    idle_frames: 0,
                },
            ))
        };
        name_and_size(entity, kind);
    }

    for mut slot in spare {
        slot.visibility.set_if_neq(Visibility::Hidden);
        slot.pooled.idle_frames += 1;
        if slot.pooled.idle_frames > IDLE_FRAMES {
            commands.entity(slot.entity).try_despawn();
        }
    }
}

impl SlotItem<'_, '_> {
    fn show(&mut self, mesh: Mesh, meshes: &mut Assets<Mesh>) {
        replace_if_different(meshes, &self.pooled.mesh, mesh);
        // Only a return from idleness shows it again, so that a user can hide a batch.
        if std::mem::take(&mut self.pooled.idle_frames) > 0 {
            *self.visibility = Visibility::Inherited;
        }
    }
}

/// White, so that the vertex colours show as they are.
fn material(kind: Kind) -> StandardMaterial {
    StandardMaterial {
        unlit: kind != Kind::Surfaces,
        double_sided: true,
        cull_mode: None,
        ..default()
    }
}

fn name_and_size(mut entity: EntityCommands, kind: Kind) {
    match kind {
        Kind::Points(radius) => entity.try_insert((
            Name::new(format!("Draw: points, radius {}", radius.pixels())),
            PointRadius(radius.pixels()),
        )),
        Kind::Lines(width) => entity.try_insert((
            Name::new(format!("Draw: lines, width {}", width.pixels())),
            LineWidth(width.pixels()),
        )),
        Kind::Triangles => entity.try_insert(Name::new("Draw: triangles")),
        Kind::Surfaces => entity.try_insert(Name::new("Draw: surfaces")),
    };
}
