//! How a question gets to the render world, and its answer back.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
    render::{
        Extract, ExtractSchedule, Render, RenderApp, RenderSystems,
        render_resource::ComputePipeline, renderer::ViewQuery, sync_world::MainEntity,
    },
};
use glassbox_render::internals::{Compiler, Frame, FrameSystems, Frames, Kernel, Probing};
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

    /// The last answer to a probe that has left its camera. Once the GPU has finished, that is the
    /// one of the last frame that the probe saw.
    pub fn into_answer(self) -> Option<T> {
        self.inbox.take().or(self.answer)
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

/// One camera's question, in the render world.
pub(crate) struct Asked<T: Answer> {
    pub camera: Entity,
    pub question: T::Question,
    pub inbox: Inbox<T>,
    /// Those given to [`register`], in order; none while they compile, or if nothing is listed.
    pub kernels: Vec<ComputePipeline>,
}

/// By camera.
#[derive(Resource, Deref)]
pub(crate) struct Questions<T: Answer>(EntityHashMap<Asked<T>>);

/// For a system in `Core3d`.
#[derive(SystemParam)]
pub(crate) struct CurrentQuestion<'w, 's, T: Answer> {
    camera: ViewQuery<'w, 's, &'static MainEntity>,
    questions: Res<'w, Questions<T>>,
    frames: Res<'w, Frames>,
}

impl<'w, T: Answer> CurrentQuestion<'w, '_, T> {
    /// The question and the frame of the camera being drawn, if it asks for a `T`.
    pub fn get(self) -> Option<(&'w Asked<T>, &'w Frame)> {
        let camera = self.camera.into_inner().id();
        let asked = self.questions.into_inner().get(&camera)?;
        Some((asked, self.frames.into_inner().get(&camera)?))
    }
}

pub(crate) const NOTHING: Probing = Probing {
    visibility: false,
    counts: false,
    witnesses: false,
    fights: false,
};
pub(crate) const VISIBILITY: Probing = Probing {
    visibility: true,
    ..NOTHING
};
pub(crate) const COUNTS: Probing = Probing {
    counts: true,
    ..VISIBILITY
};
pub(crate) const WITNESSES: Probing = Probing {
    witnesses: true,
    ..VISIBILITY
};

/// A frame that is asked for a `T` does what it `needs`, and has `kernels` compiled for it.
pub(crate) fn register<T: Answer>(app: &mut App, needs: Probing, kernels: &'static [Kernel]) {
    let extract = move |probes: Extract<Query<(Entity, &Probe<T>)>>,
                        mut questions: ResMut<Questions<T>>,
                        mut frames: ResMut<Frames>| {
        questions.0.clear();
        for (camera, probe) in &probes {
            if let Some(frame) = frames.get_mut(&camera) {
                frame.view.probes.add(needs);
                let asked = Asked {
                    camera,
                    question: probe.question.clone(),
                    inbox: probe.inbox.clone(),
                    kernels: Vec::new(),
                };
                questions.0.insert(camera, asked);
            }
        }
    };
    let compile =
        move |mut questions: ResMut<Questions<T>>, frames: Res<Frames>, mut compiler: Compiler| {
            for (camera, asked) in &mut questions.0 {
                if let Some(frame) = frames.get(camera).filter(|frame| frame.bands().is_some()) {
                    let variant = frame.view.probe_variant(&frame.list);
                    let compiled = kernels
                        .iter()
                        .map(|&kernel| compiler.kernel(kernel, variant));
                    asked.kernels = compiled.collect::<Result<_, _>>().unwrap_or_default();
                }
            }
        };
    app.add_systems(First, deliver::<T>)
        .sub_app_mut(RenderApp)
        .insert_resource(Questions::<T>(default()))
        .add_systems(ExtractSchedule, extract.after(FrameSystems::Extract))
        .add_systems(Render, compile.in_set(RenderSystems::PrepareBindGroups));
}

fn deliver<T: Answer>(mut probes: Query<&mut Probe<T>>) {
    for mut probe in &mut probes {
        if let Some(answer) = probe.inbox.take() {
            probe.answer = Some(answer);
        }
    }
}
