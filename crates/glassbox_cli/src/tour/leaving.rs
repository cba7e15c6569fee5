//! Leaves a tour or the viewer, and asks first if work would be lost.

use std::path::Path;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested},
};
use bevy_glassbox::{
    inspector::{Guide, Snapshot},
    prelude::*,
};

use super::{
    editing,
    session::{self, Session},
};
use crate::{
    scene::SceneDescription,
    viewer::{self, shown},
};

/// What takes the tour's place.
pub enum Next {
    Nothing,
    Tour(Box<Session>),
    Quit,
}

/// In place of Bevy's `close_when_requested`, for the main window.
pub fn on_close_request(
    mut requests: MessageReader<WindowCloseRequested>,
    primary: Query<(), With<PrimaryWindow>>,
    mut commands: Commands,
) {
    if requests
        .read()
        .filter(|it| primary.contains(it.window))
        .count()
        > 0
    {
        commands.queue(|world: &mut World| leave(world, Next::Quit));
    }
}

/// A question that waits for its answer.
pub struct Leaving {
    next: Next,
    /// A step was added only to hold what the user had built.
    has_added_step: bool,
}

pub fn leave(world: &mut World, next: Next) {
    stay(world);
    let loses_scene = match &next {
        Next::Nothing => false,
        Next::Tour(session) => !session.tour.steps.is_empty(),
        Next::Quit => true,
    };
    let has_added_step = loses_scene && is_scene_unsaved(world) && keep_scene(world);
    match world.get_resource_mut::<Session>() {
        Some(mut session) if session.is_unsaved() => {
            session.leaving = Some(Leaving {
                next,
                has_added_step,
            });
            session.save_error = None;
            // The question is one of its dialogs.
            world.resource_mut::<Inspector>().open = true;
        }
        _ => move_on(world, next),
    }
}

/// The user has added things to the scene, and no step holds them.
fn is_scene_unsaved(world: &mut World) -> bool {
    let added = |scene: &SceneDescription| {
        Vec::from_iter(scene.objects.iter().filter(|it| it.add.is_some()).cloned())
    };
    if !viewer::has_built(world) {
        return false;
    }
    let built = added(&shown::capture(world));
    let steps = world.get_resource::<Session>().map(|it| &it.tour.steps[..]);
    (steps.unwrap_or_default().iter()).all(|step| added(&step.scene) != built)
}

/// A tour is the one file that can hold a scene. Returns whether a step was added.
fn keep_scene(world: &mut World) -> bool {
    let mut session = world.remove_resource().unwrap_or_else(Session::for_scene);
    let is_added = editing::add_step(world, &mut session);
    if !session.tour.steps.is_empty() || session.is_editing {
        world.insert_resource(session);
    }
    is_added
}

pub fn stay(world: &mut World) {
    let Some(mut session) = world.get_resource_mut::<Session>() else {
        return;
    };
    if session.leaving.take().is_some_and(|it| it.has_added_step) {
        session.take_back();
        if session.tour.steps.is_empty() && !session.is_editing {
            world.remove_resource::<Session>();
        }
    }
}

/// Goes on with what the question held up, if anything.
pub fn go_on(world: &mut World) {
    let session = world.get_resource_mut::<Session>();
    if let Some(Leaving { next, .. }) = session.and_then(|mut session| session.leaving.take()) {
        move_on(world, next);
    }
}

pub fn save(world: &mut World, path: &Path) {
    let Some(mut session) = world.get_resource_mut::<Session>() else {
        return;
    };
    session.save_error = session.tour.save(path).err().map(|why| why.to_string());
    if session.save_error.is_none() {
        (session.saved, session.file) = (session.tour.clone(), Some(path.to_owned()));
        go_on(world);
    }
}

fn move_on(world: &mut World, next: Next) {
    let had_tour = world.remove_resource::<Session>().is_some();
    match next {
        Next::Nothing if had_tour => Snapshot::show_all_panels(world),
        Next::Nothing => {}
        Next::Tour(session) => {
            world.resource_mut::<Guide>().offer = None;
            world.insert_resource(*session);
            session::go_to(world, 0);
        }
        Next::Quit => _ = world.write_message(AppExit::Success),
    }
}
