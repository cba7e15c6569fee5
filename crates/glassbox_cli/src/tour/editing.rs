//! What the editor does to a tour.

use bevy::prelude::*;
use bevy_glassbox::inspector::{Card, GuideRequest};

use super::{
    session::{self, Progress, Session},
    step::TourStep,
};
use crate::viewer::{notices, opening, shown};

pub fn apply(world: &mut World, request: GuideRequest) {
    let reopened = world.try_resource_scope(|world, mut session: Mut<Session>| {
        edit(world, &mut session, request).then_some(session.current)
    });
    if let Some(place) = reopened.flatten() {
        session::go_to(world, place);
    }
}

/// Returns whether the current step is no longer the one that shows.
fn edit(world: &mut World, session: &mut Session, request: GuideRequest) -> bool {
    let (current, count) = (session.current, session.tour.steps.len());
    match (request, session.tour.steps.get_mut(current)) {
        (GuideRequest::CloseEditor, _) => session.is_editing = false,
        (GuideRequest::Retitle(title), _) => session.tour.title = title,
        (GuideRequest::Reword(card), Some(step)) => {
            Card {
                title: step.title,
                text: step.text,
                ask: step.ask,
                then: step.then,
            } = card;
        }
        (GuideRequest::WaitFor(place), Some(step)) => {
            step.done_when = place.and_then(|place| session.changes.get(place)).cloned();
            if let Progress::Watching { is_done, .. } = &mut session.progress {
                *is_done = false;
            }
        }
        (GuideRequest::AddStep, _) => _ = add_step(world, session),
        (GuideRequest::UpdateStep, Some(step)) => {
            if let Some(step) = captured(world, step.clone(), session) {
                remember(session)[current] = step;
            }
        }
        (GuideRequest::MoveStep(place), Some(_)) if place < count => {
            let steps = remember(session);
            let step = steps.remove(current);
            steps.insert(place, step);
            session.current = place;
        }
        (GuideRequest::DeleteStep, Some(_)) => {
            remember(session).remove(current);
            session.current = current.min(count.saturating_sub(2));
            return true;
        }
        (GuideRequest::TakeBack, _) => return session.take_back(),
        _ => {}
    }
    false
}

/// Returns whether there was a scene to store.
pub fn add_step(world: &mut World, session: &mut Session) -> bool {
    let count = session.tour.steps.len();
    let step = TourStep::titled(format!("Step {}", count + 1));
    let Some(step) = captured(world, step, session) else {
        return false;
    };
    let place = count.min(session.current + 1);
    remember(session).insert(place, step);
    session.current = place;
    true
}

/// The steps, ready for a change that can be taken back.
fn remember(session: &mut Session) -> &mut Vec<TourStep> {
    (session.earlier).push((session.tour.steps.clone(), session.current));
    &mut session.tour.steps
}

/// `step` with what is shown now, from which changes are then counted.
fn captured(world: &mut World, mut step: TourStep, session: &mut Session) -> Option<TourStep> {
    let is_ready = !opening::is_opening(world) && !session.is_settling();
    let Some(camera) = shown::camera(world).filter(|_| is_ready) else {
        notices::error(world, "Wait for the scene before you store it.".into());
        return None;
    };
    step.capture(world, camera);
    session.progress = Progress::watching(world, camera);
    Some(step)
}
