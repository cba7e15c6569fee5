//! One step: its words, and all that is shown. It is taken from the world, and put back.

use bevy::{camera::Viewport, prelude::*, shader::Source};
use bevy_glassbox::{
    inspector::{Card, Snapshot},
    prelude::*,
    settings::storage::Finite,
};
use serde::{Deserialize, Serialize};

use super::goal::Goal;
use crate::{scene::SceneDescription, viewer::shown};

#[derive(Serialize, Deserialize, Debug, Default, Clone, PartialEq)]
#[serde(rename = "Step", default, deny_unknown_fields)]
pub struct TourStep {
    pub title: String,
    pub text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub ask: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub then: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub done_when: Option<Goal>,
    pub scene: SceneDescription,
    /// `None` stands for an example's own, or else the defaults.
    settings: Option<Settings>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    drawn_by_bevy: bool,
    /// Left, top, right and bottom, from 0 to 1 across the window.
    #[serde(skip_serializing_if = "Option::is_none")]
    viewport: Option<[Finite; 4]>,
    view: Snapshot,
}

impl TourStep {
    pub fn titled(title: String) -> Self {
        Self { title, ..default() }
    }

    pub fn card(&self) -> Card {
        Card {
            title: self.title.clone(),
            text: self.text.clone(),
            ask: self.ask.clone(),
            then: self.then.clone(),
        }
    }

    /// Takes on what `camera` and the inspector show. The words stay.
    pub fn capture(&mut self, world: &mut World, camera: Entity) {
        self.scene = shown::capture(world);
        let mut settings = Settings::of(world.entity(camera));
        let programs = &mut settings.programs;
        for program in [&mut programs.vertex, &mut programs.fragment] {
            *program = program.take().and_then(|program| as_text(world, program));
        }
        self.settings = Some(settings);
        self.drawn_by_bevy = world.get::<Glassbox>(camera).is_none();
        self.viewport = world.get::<Camera>(camera).and_then(|camera| {
            camera.viewport.as_ref()?;
            let size = camera.physical_target_size()?.as_vec2();
            let rect = camera.physical_viewport_rect()?.as_rect();
            let (min, max) = (rect.min / size, rect.max / size);
            Some([min.x, min.y, max.x, max.y].map(Finite))
        });
        self.view = Snapshot::of(world, camera, shown::name_of);
    }

    /// The first part of showing it, as soon as its scene is there.
    pub fn restore_camera(&self, world: &mut World, camera: Entity, window: UVec2) {
        let mut camera = world.entity_mut(camera);
        // Any other scene would take over those of the step before.
        if self.settings.is_some() || self.scene.example().is_none() {
            camera.insert(self.settings.clone().unwrap_or_default());
        }
        if self.drawn_by_bevy {
            camera.remove::<Glassbox>();
        }
        if let Some((sides, mut camera)) = self.viewport.zip(camera.get_mut::<Camera>()) {
            let [left, top, right, bottom] = sides.map(|side| side.0.clamp(0.0, 1.0));
            let corner = |x, y| (vec2(x, y) * window.as_vec2()).round().as_uvec2();
            let rect = URect::from_corners(corner(left, top), corner(right, bottom));
            camera.viewport = (!rect.is_empty()).then(|| Viewport {
                physical_position: rect.min,
                physical_size: rect.size(),
                ..default()
            });
        }
    }

    /// The second part, once the camera knows its size.
    pub fn restore_view(&self, world: &mut World, camera: Entity) {
        self.view.restore(world, camera, shown::find);
    }
}

/// A tour carries its programs with it.
fn as_text(world: &World, program: Program) -> Option<Program> {
    let Program::Asset(shader) = &program else {
        return Some(program);
    };
    match &world.resource::<Assets<Shader>>().get(shader)?.source {
        Source::Wgsl(text) => Some(Program::Text(text.to_string())),
        _ => None,
    }
}
