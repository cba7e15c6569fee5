//! The tour that is open: which step shows, and whether the reader has done what it asks.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_glassbox::{
    inspector::{Guide, GuideEditor, GuideTour},
    prelude::*,
    settings::FileError,
};

use super::{
    file::Tour,
    goal::{Goal, Start},
    leaving::Leaving,
    step::TourStep,
};
use crate::viewer::{opening, shown};

const BUILT_IN: &str = include_str!("built_in.ron");

#[derive(Resource)]
pub struct Session {
    pub(super) tour: Tour,
    /// The tour as it was opened or last saved.
    pub(super) saved: Tour,
    pub(super) file: Option<PathBuf>,
    pub(super) current: usize,
    pub(super) progress: Progress,
    pub(super) is_editing: bool,
    /// What the editor lists as goals.
    pub(super) changes: Vec<Goal>,
    /// The steps and the current place, before each change that can be taken back.
    pub(super) earlier: Vec<(Vec<TourStep>, usize)>,
    pub(super) save_error: Option<String>,
    pub(super) leaving: Option<Leaving>,
}

pub enum Progress {
    /// The step's scene is not there, or not yet.
    Waiting,
    /// The scene has been there for so many `frames`.
    Settling {
        camera: Entity,
        frames: u32,
    },
    Watching {
        start: Start,
        is_done: bool,
    },
}

impl Session {
    fn new(tour: Tour, file: Option<PathBuf>) -> Self {
        Self {
            is_editing: tour.steps.is_empty(),
            saved: tour.clone(),
            tour,
            file,
            current: 0,
            progress: Progress::Waiting,
            changes: Vec::new(),
            earlier: Vec::new(),
            save_error: None,
            leaving: None,
        }
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        Ok(Self::new(Tour::load(path)?, Some(path.to_owned())))
    }

    pub(super) fn built_in() -> Self {
        Self::new(Tour::from_ron(BUILT_IN).expect("a test plays it"), None)
    }

    pub(super) fn blank() -> Self {
        Self::new(Tour::new("My tour"), None)
    }

    /// To hold a scene that would otherwise be lost.
    pub(super) fn for_scene() -> Self {
        Self {
            is_editing: false,
            ..Self::new(Tour::new("My scene"), None)
        }
    }

    /// Undoes the last change to the list of steps. Returns whether there was one.
    pub(super) fn take_back(&mut self) -> bool {
        let earlier = self.earlier.pop();
        (earlier.map(|earlier| (self.tour.steps, self.current) = earlier)).is_some()
    }

    pub(super) fn step(&self) -> Option<&TourStep> {
        self.tour.steps.get(self.current)
    }

    /// The step's scene is there, and its view is yet to be put back.
    pub fn is_settling(&self) -> bool {
        matches!(self.progress, Progress::Settling { .. })
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.tour != self.saved
    }

    fn guide(&self) -> GuideTour {
        let steps = self.tour.steps.iter();
        let goal = self.step().and_then(|step| step.done_when.as_ref());
        GuideTour {
            title: self.tour.title.clone(),
            steps: steps.map(|step| step.title.clone()).collect(),
            current: self.step().map(|step| (self.current, step.card())),
            is_done: matches!(self.progress, Progress::Watching { is_done: true, .. }),
            file: self.file.clone(),
            is_unsaved: self.is_unsaved(),
            save_error: self.save_error.clone(),
            editor: self.is_editing.then(|| GuideEditor {
                goal: goal.map(Goal::to_string),
                changes: self.changes.iter().map(Goal::to_string).collect(),
                can_take_back: !self.earlier.is_empty(),
            }),
            is_leaving: self.leaving.is_some(),
        }
    }
}

/// Opens the step at `place` afresh, if there is one.
pub fn go_to(world: &mut World, place: usize) {
    let Some(mut session) = world.get_resource_mut::<Session>() else {
        return;
    };
    let Some(step) = session.tour.steps.get(place).cloned() else {
        return;
    };
    (session.current, session.progress) = (place, Progress::Waiting);
    opening::open_then(world, step.scene.clone(), default(), move |world| {
        let Some(camera) = shown::camera(world) else {
            return;
        };
        let mut windows = world.query_filtered::<&Window, With<PrimaryWindow>>();
        let window = (windows.single(world)).map_or(UVec2::ZERO, Window::physical_size);
        step.restore_camera(world, camera, window);
        let mut inspector = world.resource_mut::<Inspector>();
        // An example's own words would be beside the point.
        (inspector.open, inspector.caption) = (true, None);
        if let Some(mut session) = world.get_resource_mut::<Session>() {
            session.progress = Progress::Settling { camera, frames: 0 };
        }
    });
}

pub fn advance(world: &mut World) {
    world.try_resource_scope(|world, mut session: Mut<Session>| {
        let session = &mut *session;
        let Some(step) = session.tour.steps.get(session.current) else {
            return;
        };
        session.changes.clear();
        match &mut session.progress {
            Progress::Waiting => {}
            Progress::Settling { camera, frames } => {
                *frames += 1;
                match frames {
                    // By the next frame the camera has its size, whichever system ran first.
                    1 => {}
                    2 => step.restore_view(world, *camera),
                    _ => session.progress = Progress::watching(world, *camera),
                }
            }
            Progress::Watching { start, is_done } => {
                let goal = step.done_when.as_ref();
                *is_done = *is_done || goal.is_some_and(|goal| start.has_reached(world, goal));
                if session.is_editing {
                    session.changes = start.changes(world);
                }
            }
        }
    });
}

impl Progress {
    /// From how things stand now.
    pub fn watching(world: &World, camera: Entity) -> Self {
        Start::now(world, camera).map_or(Self::Waiting, |start| Self::Watching {
            start,
            is_done: false,
        })
    }
}

pub fn publish(session: Option<Res<Session>>, mut guide: ResMut<Guide>) {
    guide.tour = session.map(|session| session.guide());
}
