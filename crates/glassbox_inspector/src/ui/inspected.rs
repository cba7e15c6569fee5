//! What every panel is given, and what it may ask for.

use super::{Pictures, widgets::Alternative};
use crate::{
    Inspector, Selection,
    comparison::Comparison,
    settings::{CameraSettings, Lights, MeshSettings, Setting, Undo, UndoRequest},
};
use bevy::{prelude::*, shader::Source, window::PresentMode};
use glassbox_diagnosis::Diagnosis;
use glassbox_primitives::Primitive;
use glassbox_probe::{
    Counts, Drawn, Look, Neighborhood, PassTimes, PixelHistory, TracedTriangle, TriangleId,
    TriangleReport,
};
use glassbox_render::{Program, ProgramErrors};
use glassbox_spaces::{Chain, SpaceError};
use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

/// What the panels show and edit of one camera.
pub struct Inspected<'a> {
    pub camera: Entity,
    pub readings: &'a Readings,
    /// In Bevy's convention, with the selected entity's model matrix (the identity if none).
    pub chain: Option<Chain>,
    /// Why the camera has stopped following its settings.
    pub impossible: Option<SpaceError>,
    pub program_errors: Option<&'a ProgramErrors>,
    pub selected: Option<Selected<'a>>,
    pub inspector: &'a mut Inspector,
    pub settings: &'a mut CameraSettings,
    pub lights: &'a mut Lights,
    /// The primary window's.
    pub present_mode: &'a mut Setting<PresentMode>,
    pub pictures: &'a mut Pictures,
    pub requests: &'a mut Requests,
    pub lookup: Lookup<'a>,
}

/// What the methods of [`Inspected`] answer from.
pub struct Lookup<'a> {
    pub drawn: Option<&'a Drawn>,
    pub report: Option<&'a TriangleReport>,
    pub history: Option<&'a PixelHistory>,
    pub neighborhood: Option<&'a Neighborhood>,
    pub pass_times: Option<&'a PassTimes>,
    pub name_of: &'a dyn Fn(Entity) -> Option<&'a str>,
    pub shaders: &'a Assets<Shader>,
    pub assets: Option<&'a AssetServer>,
}

/// The selected mesh entity.
pub struct Selected<'a> {
    pub selection: Selection,
    pub mesh: Option<&'a Mesh>,
    pub primitive: Option<&'a Primitive>,
    /// In the mesh's own space.
    pub bounds: Option<Sphere>,
    pub mirrored: bool,
    pub impossible: Option<SpaceError>,
    pub settings: &'a mut MeshSettings,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius: f32,
}

#[derive(Default)]
pub struct Readings {
    /// Of the viewport, in physical pixels.
    pub size: UVec2,
    pub inactive: bool,
    pub paused: bool,
    pub counts: Option<Counts>,
    pub diagnosis: Option<Arc<Diagnosis>>,
    pub frame_time: Option<Duration>,
    /// In the world, around what the camera looks at.
    pub focus: Option<Sphere>,
    /// A feature of the camera that rules out multisampling.
    pub needs_one_sample: Option<&'static str>,
    /// The app has its own `Probe<Picked>`, so a click selects no triangle.
    pub app_picks: bool,
    /// The app has its own `Probe<TriangleReport>`, so the selected triangle is not traced.
    pub app_traces: bool,
    /// The app has its own `Probe<PixelHistory>`, so the selected pixel has no history.
    pub app_asks_history: bool,
    pub saving: Saving,
    pub comparing: Comparing,
    pub undo: Undo,
}

/// How the last request to compare the two renderers is going.
#[derive(Default)]
pub enum Comparing {
    #[default]
    NotAsked,
    Busy,
    Done(Arc<Comparison>),
    Failed(&'static str),
}

/// How the last request to save the picture is going.
#[derive(Debug, Default, Clone, PartialEq)]
pub enum Saving {
    #[default]
    NotAsked,
    Busy,
    Saved(PathBuf),
    Failed(String),
}

/// What the panels asked for in one frame.
#[derive(Default)]
pub struct Requests {
    pub drawn: bool,
    pub report: AtomicBool,
    pub history: AtomicBool,
    pub neighborhood: Option<URect>,
    pub pass_times: bool,
    /// Select the triangle that shows at this pixel.
    pub pick: Option<UVec2>,
    pub clock: Option<ClockRequest>,
    pub undo: Option<UndoRequest>,
    /// The user is still dragging or typing, so the edits so far are not yet a step to undo.
    pub mid_gesture: bool,
    pub compare: bool,
    /// Bring the outside view forward, with the selected mesh and the frustum in it.
    pub frame_selection: bool,
    /// Save the presented picture here as a PNG, over any file that is there.
    pub save_picture: Option<PathBuf>,
    /// The viewport's controls are in view. The inspector moves to an egui context of its own for
    /// as long, so whether they are must not be kept in egui's memory.
    pub viewport_controls: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClockRequest {
    Pause,
    Resume,
    Step,
}

/// The look that shows what the stages' settings make of the scene.
pub fn finished_look(is_preview: bool) -> Look {
    match is_preview {
        true => Look::Shaded,
        false => Look::Presented,
    }
}

impl<'a> Inspected<'a> {
    /// Bevy draws the camera's picture, and the stages run beside it.
    pub fn is_preview(&self) -> bool {
        !self.settings.glassbox.get()
    }

    /// The picture that the stages' settings make of the scene.
    pub fn finished(&self) -> Alternative<'static, Look> {
        let look = finished_look(self.is_preview());
        match self.is_preview() {
            true => (look, "Preview", "What Glassbox would draw."),
            false => (look, "Finished", "What the app's window shows."),
        }
    }

    /// The finished picture, and then the other looks of the current stage.
    pub fn looks(&self) -> Vec<Alternative<'static, Look>> {
        let finished = self.finished();
        let of_stage = self.inspector.stage.looks().iter().copied();
        let others = of_stage.filter(|(look, ..)| ![finished.0, Look::Presented].contains(look));
        [finished].into_iter().chain(others).collect()
    }

    pub fn name(&self, entity: Entity) -> String {
        (self.lookup.name_of)(entity).map_or_else(|| format!("Entity {entity}"), str::to_owned)
    }

    /// Of the selected triangle. Measured only while a panel calls this in every frame.
    pub fn report(&self) -> Option<&'a TriangleReport> {
        self.requests.report.store(true, Relaxed);
        let id = self.inspector.selection?.triangle_id();
        self.lookup.report.filter(|report| report.id == id)
    }

    /// The selected triangle, as the GPU traced it.
    pub fn triangle(&self) -> Option<&'a TracedTriangle> {
        self.report()?.triangle.as_ref()
    }

    /// Of the selected pixel, or for a frame or two of the one before: see its `pixel`. Measured
    /// only while a panel calls this in every frame.
    pub fn history(&self) -> Option<&'a PixelHistory> {
        self.requests.history.store(true, Relaxed);
        self.inspector.pixel.and(self.lookup.history)
    }

    /// Measured only while a panel calls this in every frame.
    pub fn drawn(&mut self) -> Option<&'a Drawn> {
        self.requests.drawn = true;
        self.lookup.drawn
    }

    /// Measured only while a panel calls this in every frame.
    pub fn pass_times(&mut self) -> Option<&'a PassTimes> {
        self.requests.pass_times = true;
        self.lookup.pass_times
    }

    /// Asks for these `pixels`, and gives the latest answer, which may be for earlier ones.
    pub fn neighborhood(&mut self, pixels: URect) -> Option<&'a Neighborhood> {
        self.requests.neighborhood = Some(pixels);
        self.lookup.neighborhood
    }

    /// `None` for an asset that has not loaded, or is not WGSL.
    pub fn program_text<'p>(&self, program: &'p Program) -> Option<&'p str>
    where
        'a: 'p,
    {
        match program {
            Program::Text(text) => Some(text),
            Program::Asset(shader) => match &self.lookup.shaders.get(shader)?.source {
                Source::Wgsl(text) => Some(text),
                _ => None,
            },
        }
    }

    /// As a click does: the pixel at once, and its triangle and vertex once they are known.
    pub fn select_pixel(&mut self, pixel: UVec2) {
        self.inspector.pixel = Some(pixel);
        self.requests.pick = Some(pixel);
    }

    /// The selected pixel stays.
    pub fn select_triangle(&mut self, id: TriangleId) {
        if self.inspector.selection.map(Selection::triangle_id) != Some(id) {
            self.inspector.selection = Some(Selection {
                triangle: id.triangle,
                ..Selection::of(id.entity)
            });
        }
    }

    /// The selected pixel stays.
    pub fn select_entity(&mut self, entity: Entity) {
        if self.inspector.selection.map(|it| it.entity) != Some(entity) {
            self.inspector.selection = Some(Selection::of(entity));
        }
    }
}
