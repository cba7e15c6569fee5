//! Turns the answer to a click into the selection, and keeps the selection true.

use super::subject::Subject;
use crate::{Inspector, Selection, mesh_data::MeshData};
use bevy::{ecs::entity::Entities, prelude::*};
use glassbox_probe::{Picked, Probe};

pub fn take_pick(
    mut inspector: ResMut<Inspector>,
    mut subject: ResMut<Subject>,
    probes: Query<&Probe<Picked>>,
) {
    let probe = subject.camera.and_then(|camera| probes.get(camera).ok());
    let answer = probe.and_then(Probe::answer);
    if let Some(picked) = answer.filter(|picked| Some(picked.pixel) == subject.clicked) {
        subject.clicked = None;
        inspector.selection = picked.surface.map(|surface| Selection {
            entity: surface.hit.entity,
            triangle: surface.hit.triangle,
            corner: surface.nearest_corner,
        });
    }
}

/// The picture may have shrunk.
pub fn keep_pixel_valid(mut inspector: ResMut<Inspector>, subject: Res<Subject>) {
    let size = subject.readings.size;
    if size != UVec2::ZERO && inspector.pixel.is_some_and(|at| at.cmpge(size).any()) {
        inspector.pixel = None;
    }
}

/// The entity may be gone, and its mesh may have fewer triangles than it had.
pub fn keep_valid(
    mut inspector: ResMut<Inspector>,
    entities: &Entities,
    shown: Query<&Mesh3d>,
    meshes: Res<Assets<Mesh>>,
) {
    let alive = (inspector.selection).filter(|it| entities.contains_spawned(it.entity));
    let valid = alive.map(|selection| {
        let mesh = shown.get(selection.entity).ok();
        let data = mesh.and_then(|mesh| MeshData::of(meshes.get(mesh)?));
        let last = data.and_then(|data| data.element_count().checked_sub(1));
        Selection {
            triangle: selection.triangle.min(last.unwrap_or(u32::MAX)),
            corner: selection.corner.min(2),
            ..selection
        }
    });
    if valid != inspector.selection {
        inspector.selection = valid;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_selection_stays_within_its_mesh_and_goes_with_its_entity() {
        let mut world = World::new();
        let mut meshes = Assets::<Mesh>::default();
        let cube = world.spawn(Mesh3d(meshes.add(Cuboid::default()))).id();
        world.insert_resource(meshes);
        world.insert_resource(Inspector {
            selection: Some(Selection {
                triangle: 99,
                corner: 7,
                ..Selection::of(cube)
            }),
            ..default()
        });
        let checked = |world: &mut World| {
            world.run_system_cached(keep_valid).unwrap();
            let selection = world.resource::<Inspector>().selection;
            selection.map(|selection| (selection.triangle, selection.corner))
        };

        assert_eq!(checked(&mut world), Some((11, 2)));
        world.despawn(cube);
        assert_eq!(checked(&mut world), None);
    }
}
