//! Keeps the probes that the panels read on the inspected camera, and on no other.

use super::{draw::PanelState, subject::Subject};
use bevy::prelude::*;
use glassbox_probe::{Counts, Drawn, Probe};
use glassbox_render::Glassbox;
use std::marker::PhantomData;

/// Beside a probe `P` that the inspector added, and so may remove.
#[derive(Component)]
pub struct Ours<P: Component>(PhantomData<P>);

pub fn request(
    mut commands: Commands,
    subject: Res<Subject>,
    panels: Res<PanelState>,
    glassbox: Query<(), With<Glassbox>>,
) {
    let camera = subject.camera.filter(|camera| glassbox.contains(*camera));
    commands.run_system_cached_with(keep_on::<Probe<Counts>>, camera);
    let listed = camera.filter(|_| panels.shows_meshes());
    commands.run_system_cached_with(keep_on::<Probe<Drawn>>, listed);
}

fn keep_on<P: Component + Default>(
    In(wanted): In<Option<Entity>>,
    mut commands: Commands,
    ours: Query<Entity, With<Ours<P>>>,
    probed: Query<(), With<P>>,
) {
    for camera in ours.iter().filter(|camera| Some(*camera) != wanted) {
        commands.entity(camera).try_remove::<(P, Ours<P>)>();
    }
    if let Some(camera) = wanted.filter(|camera| !probed.contains(*camera)) {
        // One after the other, so that `disown` has run before the mark is set.
        commands
            .entity(camera)
            .try_insert(P::default())
            .try_insert(Ours::<P>(PhantomData));
    }
}

/// A probe that the app inserts over the inspector's is the app's from then on.
pub fn disown<P: Component>(inserted: On<Insert, P>, mut commands: Commands) {
    commands.entity(inserted.entity).try_remove::<Ours<P>>();
}

#[cfg(test)]
mod tests {
    use super::*;

    type Counted = Probe<Counts>;

    fn world_with_cameras() -> (World, [Entity; 2]) {
        let mut world = World::new();
        world.add_observer(disown::<Counted>);
        let cameras = [(); 2].map(|()| world.spawn_empty().id());
        (world, cameras)
    }

    /// Which of `cameras` have a probe once it is wanted on `wanted`.
    fn probed(world: &mut World, cameras: [Entity; 2], wanted: Option<Entity>) -> [bool; 2] {
        world
            .run_system_cached_with(keep_on::<Counted>, wanted)
            .unwrap();
        cameras.map(|camera| world.entity(camera).contains::<Counted>())
    }

    #[test]
    fn the_probe_follows_the_camera_and_goes_on_close() {
        let (mut world, cameras @ [a, b]) = world_with_cameras();
        assert_eq!(probed(&mut world, cameras, Some(a)), [true, false]);
        assert_eq!(probed(&mut world, cameras, Some(b)), [false, true]);
        assert_eq!(probed(&mut world, cameras, None), [false, false]);
    }

    #[test]
    fn the_apps_probes_stay_whether_added_before_or_after_ours() {
        let (mut world, cameras @ [a, b]) = world_with_cameras();
        world.entity_mut(a).insert(Counted::default());
        probed(&mut world, cameras, Some(a));
        probed(&mut world, cameras, Some(b));
        world.entity_mut(b).insert(Counted::default());
        assert_eq!(probed(&mut world, cameras, None), [true, true]);
    }
}
