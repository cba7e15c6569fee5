//! Keeps the probes that the panels read on the inspected camera, and on no other.

use super::{draw::PanelState, subject::Subject};
use crate::{Inspector, Selection};
use bevy::{ecs::system::SystemParam, prelude::*};
use glassbox_probe::{
    Answer, Counts, Drawn, Neighborhood, PassTimes, Picked, PixelHistory, Probe, TriangleReport,
};
use glassbox_render::{Glassbox, Preview};
use std::{marker::PhantomData, sync::atomic::Ordering::Relaxed};

/// Beside a probe or preview `P` that the inspector added, and so may remove.
#[derive(Component)]
pub struct Ours<P: Component>(PhantomData<P>);

type AppsOwn<'w, 's, T> = Query<'w, 's, (), (With<Probe<T>>, Without<Ours<Probe<T>>>)>;

pub fn request(
    mut commands: Commands,
    mut subject: ResMut<Subject>,
    inspector: Res<Inspector>,
    panels: Res<PanelState>,
    glassbox: Query<(), With<Glassbox>>,
    (apps_picks, apps_reports, apps_histories): (
        AppsOwn<Picked>,
        AppsOwn<TriangleReport>,
        AppsOwn<PixelHistory>,
    ),
) {
    let (camera, requests) = (subject.camera, &panels.requests);
    let previewed = camera.filter(|camera| !glassbox.contains(*camera));
    let listed = camera.filter(|_| requests.drawn);
    let timed = camera.filter(|_| requests.pass_times);
    let traced = (inspector.selection).filter(|_| requests.report.load(Relaxed));
    let triangle = traced.map(Selection::triangle_id);
    let pixel = inspector.pixel.filter(|_| requests.history.load(Relaxed));

    commands.run_system_cached_with(keep_on::<Preview>, previewed);
    commands.run_system_cached_with(keep_on::<Probe<Counts>>, camera);
    commands.run_system_cached_with(keep_on::<Probe<Drawn>>, listed);
    commands.run_system_cached_with(keep_on::<Probe<PassTimes>>, timed);
    commands.run_system_cached_with(ask::<Picked>, camera.zip(subject.clicked));
    commands.run_system_cached_with(ask::<TriangleReport>, camera.zip(triangle));
    commands.run_system_cached_with(ask::<PixelHistory>, camera.zip(pixel));
    commands.run_system_cached_with(ask::<Neighborhood>, camera.zip(requests.neighborhood));

    let readings = &mut subject.readings;
    readings.app_picks = camera.is_some_and(|camera| apps_picks.contains(camera));
    readings.app_traces = camera.is_some_and(|camera| apps_reports.contains(camera));
    readings.app_asks_history = camera.is_some_and(|camera| apps_histories.contains(camera));
}

fn keep_on<P: Component + Default>(In(wanted): In<Option<Entity>>, mut holders: Holders<P>) {
    holders.keep_only(wanted.map(|camera| (camera, P::default())));
}

/// Keeps one question on one camera.
fn ask<T: Answer>(In(wanted): In<Option<(Entity, T::Question)>>, mut holders: Holders<Probe<T>>) {
    if let Some((camera, question)) = &wanted
        && let Ok((_, probe)) = holders.ours.get(*camera)
        && probe.is_some_and(|probe| probe.question() != question)
    {
        let question = question.clone();
        let mut camera = holders.commands.entity(*camera);
        let probe = &mut camera.entry::<Probe<T>>();
        probe.and_modify(|mut probe| probe.ask(question));
    }
    holders.keep_only(wanted.map(|(camera, question)| (camera, Probe::new(question))));
}

#[derive(SystemParam)]
struct Holders<'w, 's, P: Component> {
    commands: Commands<'w, 's>,
    ours: Query<'w, 's, (Entity, Option<&'static P>), With<Ours<P>>>,
    all: Query<'w, 's, (), With<P>>,
}

impl<P: Component> Holders<'_, '_, P> {
    /// Takes ours off every other camera, and adds `wanted` where there is none yet.
    fn keep_only(&mut self, wanted: Option<(Entity, P)>) {
        let kept = wanted.as_ref().map(|(camera, _)| *camera);
        for (camera, _) in self.ours.iter().filter(|(camera, _)| Some(*camera) != kept) {
            self.commands.entity(camera).try_remove::<(P, Ours<P>)>();
        }
        if let Some((camera, probe)) = wanted.filter(|(camera, _)| !self.all.contains(*camera)) {
            // One after the other, so that `disown` has run before the mark is set.
            self.commands
                .entity(camera)
                .try_insert(probe)
                .try_insert(Ours::<P>(PhantomData));
        }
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
    fn a_question_changes_in_place_and_goes_once_it_is_not_wanted() {
        let (mut world, [camera, _]) = world_with_cameras();
        for pixel in [Some(UVec2::ONE), Some(UVec2::X), None] {
            let wanted = Some(camera).zip(pixel);
            world.run_system_cached_with(ask::<Picked>, wanted).unwrap();
            let probe = world.get::<Probe<Picked>>(camera);
            assert_eq!(probe.map(|probe| *probe.question()), pixel);
        }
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
