//! How a question gets to the render world, and its answer back.

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{Extract, ExtractSchedule, RenderApp},
};
use glassbox_render::internals::{FrameSystems, Frames};
use std::sync::{Arc, Mutex, PoisonError};

/// What a [`Probe`] can ask for.
pub trait Answer: Send + Sync + 'static {
    /// What must be said to get it: a pixel, a triangle, or `()`.
    type Question: Clone + PartialEq + Send + Sync + 'static;
}

/// A standing question to a camera with `Glassbox` or `Preview`.
///
/// While it is on the camera, frames are measured, and each answer arrives a frame or two later.
/// No answer is of a frame older than the component. Remove it to stop paying for it.
#[derive(Component)]
pub struct Probe<T: Answer> {
    question: T::Question,
    answer: Option<T>,
    inbox: Inbox<T>,
}

impl<T: Answer<Question = ()>> Default for Probe<T> {
    fn default() -> Self {
        Self::new(())
    }
}

impl<T: Answer> Probe<T> {
    /// Asks `question` in every frame.
    pub fn new(question: T::Question) -> Self {
        Self {
            question,
            answer: None,
            inbox: Inbox(default()),
        }
    }

    /// Changes the question. For a frame or two the answers are still to the old one; each says
    /// which it answers.
    pub fn ask(&mut self, question: T::Question) {
        self.question = question;
    }

    /// What is being asked.
    pub fn question(&self) -> &T::Question {
        &self.question
    }

    /// The latest answer.
    pub fn answer(&self) -> Option<&T> {
        self.answer.as_ref()
    }

    /// The latest answer, leaving none until the next arrives.
    pub fn take(&mut self) -> Option<T> {
        self.answer.take()
    }
}

/// Where the render world, or a GPU callback, leaves an answer.
pub(crate) struct Inbox<T>(Arc<Mutex<Option<T>>>);

impl<T> Clone for Inbox<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Inbox<T> {
    pub fn put(&self, answer: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
    }

    fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// In the render world: the inbox of each camera that asks for a `T`.
#[derive(Resource, Deref)]
pub(crate) struct Questions<T: Answer>(EntityHashMap<Inbox<T>>);

/// Whether answering needs the passes to count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Needs {
    Nothing,
    Instruments,
}

pub(crate) fn register<T: Answer>(app: &mut App, needs: Needs) {
    let extract = move |probes: Extract<Query<(Entity, &Probe<T>)>>,
                        mut questions: ResMut<Questions<T>>,
                        mut frames: ResMut<Frames>| {
        questions.0.clear();
        for (camera, probe) in &probes {
            if let Some(frame) = frames.get_mut(&camera) {
                frame.view.instrumented |= needs == Needs::Instruments;
                questions.0.insert(camera, probe.inbox.clone());
            }
        }
    };
    app.add_systems(First, deliver::<T>)
        .sub_app_mut(RenderApp)
        .insert_resource(Questions::<T>(default()))
        .add_systems(ExtractSchedule, extract.after(FrameSystems::Extract));
}

fn deliver<T: Answer>(mut probes: Query<&mut Probe<T>>) {
    for mut probe in &mut probes {
        if let Some(answer) = probe.inbox.take() {
            probe.answer = Some(answer);
        }
    }
}
