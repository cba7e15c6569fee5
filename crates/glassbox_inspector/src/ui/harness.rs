//! Drives the panels as a user would: by what is painted, with pointer and key events.

use super::{CameraChoice, Inspected, Matrices, Outcome, Panels, Readings, Scene};
use crate::settings::{ProjectionSettings, Settings};
use bevy::{
    ecs::entity::EntityHashMap,
    prelude::{Entity, KeyCode, Mat4, Projection, UVec2, World},
};
use bevy_egui::egui::{
    Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, ViewportId, vec2,
};
use glassbox_probe::{Counts, Drawn, Fates};

pub fn entity(index: u32) -> Entity {
    Entity::from_raw_u32(index).unwrap()
}

pub struct Painted {
    pub text: String,
    pub rect: Rect,
    pub clip: Rect,
}

pub struct Harness {
    pub ctx: Context,
    pub window: Rect,
    pub pixels_per_point: f32,
    pub panels: Panels,
    pub settings: Settings,
    pub readings: Readings,
    pub drawn: Drawn,
    pub names: EntityHashMap<String>,
    pub cameras: Vec<CameraChoice>,
    /// Of the last frame.
    pub outcome: Outcome,
    pub painted: Vec<Painted>,
}

impl Harness {
    /// The inspector in a 1280 x 720 window, on a large scene.
    pub fn new() -> Self {
        let mut harness = Self {
            ctx: Context::default(),
            window: Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)),
            pixels_per_point: 1.0,
            panels: Panels::default(),
            settings: Settings::default(),
            readings: readings(),
            drawn: Drawn::default(),
            names: EntityHashMap::default(),
            cameras: vec![CameraChoice {
                entity: entity(0),
                name: "Player".to_owned(),
            }],
            outcome: Outcome::default(),
            painted: Vec::new(),
        };
        harness.set_projection(Projection::default());
        harness
    }

    pub fn set_projection(&mut self, projection: Projection) {
        let mut world = World::new();
        let mut camera = world.spawn(projection);
        self.settings.projection = ProjectionSettings::default();
        let projection = camera.get_mut().unwrap();
        self.settings.projection.sync(projection, || 1.0);
        self.settle();
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        let mut input = RawInput {
            screen_rect: Some(self.window),
            events,
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.pixels_per_point);
        self.panels.pictures.wanted.clear();
        let mut output = self.ctx.run_ui(input, |ui| {
            let scene = Scene {
                cameras: &self.cameras,
                name_of: &|entity| self.names.get(&entity).map(String::as_str),
                toggle_key: Some(KeyCode::F12),
            };
            let inspected = self.cameras.first().map(|camera| Inspected {
                camera: camera.entity,
                readings: &self.readings,
                drawn: Some(&self.drawn),
                settings: &mut self.settings,
            });
            self.outcome = self.panels.show(ui.ctx(), &scene, inspected);
        });
        output.textures_delta.clear();
        self.painted.clear();
        for clipped in &output.shapes {
            collect_text(&clipped.shape, clipped.clip_rect, &mut self.painted);
        }
    }

    /// egui takes a frame or two to size what is new.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.frame(Vec::new());
        }
    }

    pub fn shows(&self, text: &str) -> bool {
        self.painted.iter().any(|painted| painted.text == text)
    }

    /// Where `text` was first painted.
    pub fn find(&self, text: &str) -> Rect {
        let found = self.painted.iter().find(|painted| painted.text == text);
        found
            .unwrap_or_else(|| panic!("{text:?} is not shown"))
            .rect
    }

    pub fn move_to(&mut self, pos: Pos2) {
        self.frame(vec![Event::PointerMoved(pos)]);
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        self.frame(vec![Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }]);
    }

    /// Returns the outcome of the frame in which the button came up.
    pub fn click_at(&mut self, pos: Pos2) -> Outcome {
        self.move_to(pos);
        self.button(pos, true);
        self.button(pos, false);
        let outcome = std::mem::take(&mut self.outcome);
        self.settle();
        outcome
    }

    pub fn click(&mut self, text: &str) -> Outcome {
        self.click_at(self.find(text).center())
    }

    /// A point on the control that is labelled `label`, `along` points from its left end.
    pub fn control(&self, label: &str, along: f32) -> Pos2 {
        let start = super::widgets::LABEL_WIDTH + 8.0;
        self.find(label).left_center() + vec2(start + along, 0.0)
    }
}

fn collect_text(shape: &Shape, clip: Rect, painted: &mut Vec<Painted>) {
    match shape {
        Shape::Text(text) => painted.push(Painted {
            text: text.galley.text().to_owned(),
            rect: text.visual_bounding_rect(),
            clip,
        }),
        Shape::Vec(shapes) => {
            for shape in shapes {
                collect_text(shape, clip, painted);
            }
        }
        _ => {}
    }
}

fn readings() -> Readings {
    let size = UVec2::new(1280, 720);
    Readings {
        size,
        counts: Some(Counts {
            vertices: 61_728_394,
            triangles: 123_456_789,
            fates: Fates {
                outside: 100_000_000,
                back_facing: 20_000_000,
                too_small: 3_000_000,
                rasterized: 456_789,
            },
            size,
            ..Counts::default()
        }),
        matrices: Some(Matrices {
            view_from_world: Mat4::IDENTITY,
            clip_from_view: Mat4::IDENTITY,
            window_from_ndc: Mat4::IDENTITY,
        }),
        frame_time: Some(std::time::Duration::from_micros(9100)),
        ..Readings::default()
    }
}
