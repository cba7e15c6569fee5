//! Carries the user's edits to the camera's components, and the app's changes to the controls.

use super::subject::Subject;
use crate::settings::Settings;
use bevy::{
    camera::primitives::Aabb,
    ecs::{entity::EntityHashMap, query::QueryData},
    prelude::*,
};
use glassbox_render::{AmbientFloor, Cull, Glassbox, Raster, Shading};

/// Outlives closing, so that an edit can still be reset when the inspector opens again.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct CameraSettings(EntityHashMap<Settings>);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Editable {
    transform: &'static GlobalTransform,
    projection: &'static mut Projection,
    msaa: Option<&'static mut Msaa>,
    glassbox: Has<Glassbox>,
    cull: Option<&'static mut Cull>,
    raster: Option<&'static mut Raster>,
    shading: Option<&'static mut Shading>,
    ambient_floor: Option<&'static mut AmbientFloor>,
}

type MeshBounds<'w, 's> = Query<
    'w,
    's,
    (
        &'static GlobalTransform,
        &'static Aabb,
        &'static ViewVisibility,
    ),
    With<Mesh3d>,
>;

pub fn sync(
    mut commands: Commands,
    subject: Res<Subject>,
    mut all_settings: ResMut<CameraSettings>,
    mut cameras: Query<Editable>,
    meshes: MeshBounds,
) {
    if let Some(camera) = subject.camera {
        all_settings.entry(camera).or_default();
    }
    // Not only the subject: an edit may be waiting from just before the subject changed.
    all_settings.retain(|&entity, settings| {
        let Ok(camera) = cameras.get_mut(entity) else {
            return false;
        };
        match settings.glassbox.take_edit() {
            Some(true) => {
                commands
                    .entity(entity)
                    .try_insert_if_new(Glassbox::default());
            }
            Some(false) => {
                commands.entity(entity).try_remove::<Glassbox>();
            }
            None => settings.glassbox.follow(camera.glassbox),
        }
        sync_stages(settings, camera, &meshes);
        true
    });
}

fn sync_stages(settings: &mut Settings, camera: EditableItem, meshes: &MeshBounds) {
    let distance = || subject_distance(camera.transform, meshes);
    settings.projection.sync(camera.projection, distance);
    if let Some(mut cull) = camera.cull {
        let faces = cull.reborrow().map_unchanged(|cull| &mut cull.faces);
        settings.cull_faces.sync(faces);
        let instances = cull.reborrow().map_unchanged(|cull| &mut cull.instances);
        settings.cull_instances.sync(instances);
        let clusters = cull.map_unchanged(|cull| &mut cull.clusters);
        settings.cull_clusters.sync(clusters);
    }
    if let Some(raster) = camera.raster {
        let rasterizer = raster.map_unchanged(|raster| &mut raster.rasterizer);
        settings.rasterizer.sync(rasterizer);
    }
    if let Some(msaa) = camera.msaa {
        settings.msaa.sync(msaa);
    }
    if let Some(shading) = camera.shading {
        settings.shading.sync(shading);
    }
    if let Some(floor) = camera.ambient_floor {
        let floor = floor.map_unchanged(|floor| &mut floor.0);
        settings.ambient_floor.sync(floor);
    }
}

/// The median depth of the visible meshes, which a sky or a ground plane cannot drag away.
fn subject_distance(camera: &GlobalTransform, meshes: &MeshBounds) -> f32 {
    const WITH_NOTHING_IN_VIEW: f32 = 10.0;
    let view_from_world = camera.affine().inverse();
    let mut depths: Vec<f32> = meshes
        .iter()
        .filter(|(.., visibility)| visibility.get())
        .map(|(transform, bounds, _)| transform.affine().transform_point3a(bounds.center))
        .map(|centre| -view_from_world.transform_point3a(centre).z)
        .filter(|depth| depth.is_normal() && *depth > 0.0)
        .collect();
    if depths.is_empty() {
        return WITH_NOTHING_IN_VIEW;
    }
    let middle = depths.len() / 2;
    *depths.select_nth_unstable_by(middle, f32::total_cmp).1
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy::ecs::system::RunSystemOnce;
    use glassbox_render::CullFaces;

    fn inspected_camera() -> (World, Entity) {
        let mut world = World::new();
        let camera = (Camera3d::default(), Glassbox::default(), Msaa::Off);
        let camera = world.spawn(camera).id();
        world.init_resource::<CameraSettings>();
        world.insert_resource(Subject {
            camera: Some(camera),
            ..default()
        });
        world.run_system_once(sync).unwrap();
        (world, camera)
    }

    fn edit(world: &mut World, camera: Entity, edit: impl FnOnce(&mut Settings)) {
        world.clear_trackers();
        let mut settings = world.resource_mut::<CameraSettings>();
        edit(settings.get_mut(&camera).unwrap());
        world.run_system_once(sync).unwrap();
    }

    #[test]
    fn an_edit_changes_its_own_component_and_no_other() {
        let (mut world, camera) = inspected_camera();
        edit(&mut world, camera, |s| s.cull_faces.set(CullFaces::Front));

        let camera = world.entity(camera);
        assert_eq!(camera.get::<Cull>().unwrap().faces, CullFaces::Front);
        assert!(camera.get_ref::<Cull>().unwrap().is_changed());
        assert!(!camera.get_ref::<Projection>().unwrap().is_changed());
        assert!(!camera.get_ref::<Msaa>().unwrap().is_changed());
        assert!(!camera.get_ref::<Raster>().unwrap().is_changed());
        assert!(!camera.get_ref::<Shading>().unwrap().is_changed());
        assert!(!camera.get_ref::<AmbientFloor>().unwrap().is_changed());
    }

    #[test]
    fn the_renderer_switch_removes_and_restores_glassbox() {
        let (mut world, camera) = inspected_camera();
        edit(&mut world, camera, |s| s.glassbox.set(false));
        assert!(!world.entity(camera).contains::<Glassbox>());
        edit(&mut world, camera, |s| s.glassbox.reset());
        assert!(world.entity(camera).contains::<Glassbox>());
    }
}
