//! The panels with no app around them, for the tests.

mod user;

use super::{
    CameraChoice, Inspected, Lookup, Outcome, Panels, Pictures, Readings, Requests, Scene, Selected,
};
use crate::{
    AppMenus, Guide, Inspector, Selection, Stage,
    painted_text::visit_text,
    settings::{CameraSettings, Lights, MeshSettings, Setting},
};
use bevy::{
    ecs::entity::EntityHashMap,
    prelude::{
        Assets, Camera3d, Cuboid, Entity, KeyCode, Mat4, Mesh, Mesh3d, Transform, URect, UVec2,
        World, default,
    },
    window::PresentMode,
};
use bevy_egui::egui::{Context, Event, Pos2, RawInput, Rect, ViewportId, vec2};
use glassbox_probe::{Counts, Drawn, Fates, Neighborhood, PassTimes, PixelHistory, TriangleReport};
use glassbox_render::{Glassbox, ProgramErrors};
use glassbox_spaces::{Chain, ProjectionMatrix, ViewMatrix, ViewportMatrix};

const SIZE: UVec2 = UVec2::new(1280, 720);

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
    /// Holds `camera` and `cube`, which get the edits before each frame.
    pub world: World,
    pub camera: Entity,
    pub cube: Entity,
    pub meshes: Assets<Mesh>,
    pub inspector: Inspector,
    pub app_menus: AppMenus,
    pub guide: Guide,
    pub settings: CameraSettings,
    /// Of `cube`.
    pub mesh_settings: MeshSettings,
    pub lights: Lights,
    pub present_mode: Setting<PresentMode>,
    pub chain: Chain,
    pub report: Option<TriangleReport>,
    pub history: Option<PixelHistory>,
    pub neighborhood: Option<Neighborhood>,
    pub pass_times: Option<PassTimes>,
    pub program_errors: Option<ProgramErrors>,
    pub pictures: Pictures,
    /// Of the last frame, but what a click asked for stays.
    pub requests: Requests,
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
        let (mut world, mut meshes) = (World::new(), Assets::default());
        let placed = Transform::from_xyz(0.0, 0.0, 5.0);
        let camera = world
            .spawn((Camera3d::default(), Glassbox::default(), placed))
            .id();
        let cube = world.spawn(Mesh3d(meshes.add(Cuboid::default()))).id();
        let view = ViewMatrix {
            view_from_world: placed.to_matrix().inverse(),
        };
        let clip_from_view =
            Mat4::perspective_infinite_reverse_rh(45_f32.to_radians(), 16.0 / 9.0, 0.1);
        let viewport = ViewportMatrix::new(URect::from_corners(UVec2::ZERO, SIZE));
        let mut harness = Self {
            ctx: default(),
            window: Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)),
            pixels_per_point: 1.0,
            panels: default(),
            world,
            camera,
            cube,
            meshes,
            inspector: default(),
            app_menus: default(),
            guide: default(),
            settings: default(),
            mesh_settings: default(),
            lights: default(),
            present_mode: default(),
            chain: Chain::new(
                &default(),
                &view,
                &ProjectionMatrix { clip_from_view },
                &viewport,
                SIZE,
            ),
            report: None,
            history: None,
            neighborhood: None,
            pass_times: None,
            program_errors: None,
            pictures: default(),
            requests: default(),
            readings: readings(),
            drawn: default(),
            names: default(),
            cameras: vec![CameraChoice {
                entity: camera,
                name: "Player".to_owned(),
            }],
            outcome: default(),
            painted: Vec::new(),
        };
        harness.settle();
        harness
    }

    /// On `stage`, in a window so tall that no panel has to be scrolled.
    pub fn on_stage(stage: Stage) -> Self {
        let mut harness = Self::new();
        harness.window.max.y = 3000.0;
        harness.inspector.stage = stage;
        harness.settle();
        harness
    }

    /// On a tab of `stage`, with the cube's first corner selected.
    pub fn on_cube(stage: Stage, tab: &str) -> Self {
        let mut harness = Self::on_stage(stage);
        harness.inspector.selection = Some(Selection::of(harness.cube));
        harness.settle();
        harness.click_in_stage(tab);
        harness
    }

    /// What the systems do between two frames.
    fn sync(&mut self) {
        self.settings.sync(&mut self.world.entity_mut(self.camera));
        self.mesh_settings
            .sync(&mut self.world.entity_mut(self.cube), &mut self.meshes);
        self.lights.sync(&mut self.world);
        let (request, mid_gesture) = (self.requests.undo, self.requests.mid_gesture);
        self.readings.undo.update(request, mid_gesture, |visit| {
            self.settings.visit(visit);
            self.mesh_settings.visit(visit);
            self.lights.visit(visit);
            visit(&mut self.present_mode);
        });
        self.pictures.wanted.clear();
        self.requests = Requests {
            pick: self.requests.pick,
            clock: self.requests.clock,
            compare: self.requests.compare,
            save_picture: self.requests.save_picture.take(),
            ..default()
        };
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        let mut input = RawInput {
            screen_rect: Some(self.window),
            events,
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.pixels_per_point);
        self.sync();
        let mut output = self.ctx.run_ui(input, |ui| {
            let scene = Scene {
                cameras: &self.cameras,
                toggle_key: Some(KeyCode::F12),
                app_menus: &self.app_menus,
                guide: &self.guide,
                pages: &[],
                page: None,
            };
            let (name_of, shaders) = (
                |entity| self.names.get(&entity).map(String::as_str),
                default(),
            );
            let selected = self.inspector.selection.map(|selection| Selected {
                selection,
                mesh: self
                    .world
                    .get::<Mesh3d>(self.cube)
                    .and_then(|mesh| self.meshes.get(mesh)),
                primitive: self.world.get(self.cube),
                bounds: None,
                mirrored: false,
                impossible: None,
                settings: &mut self.mesh_settings,
            });
            let inspected = Inspected {
                camera: self.camera,
                readings: &self.readings,
                chain: Some(self.chain),
                impossible: None,
                program_errors: self.program_errors.as_ref(),
                selected,
                inspector: &mut self.inspector,
                settings: &mut self.settings,
                lights: &mut self.lights,
                present_mode: &mut self.present_mode,
                pictures: &mut self.pictures,
                requests: &mut self.requests,
                lookup: Lookup {
                    report: self.report.as_ref(),
                    history: self.history.as_ref(),
                    drawn: Some(&self.drawn),
                    neighborhood: self.neighborhood.as_ref(),
                    pass_times: self.pass_times.as_ref(),
                    name_of: &name_of,
                    shaders: &shaders,
                    assets: None,
                },
            };
            let inspected = (!self.cameras.is_empty()).then_some(inspected);
            self.outcome = self.panels.show(ui.ctx(), &scene, inspected);
        });
        output.textures_delta.clear();
        self.painted.clear();
        for clipped in &output.shapes {
            visit_text(&clipped.shape, &mut |text, rect| {
                let (text, clip) = (text.to_owned(), clipped.clip_rect);
                self.painted.push(Painted { text, rect, clip });
            });
        }
    }

    /// egui takes a frame or two to size what is new.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.frame(Vec::new());
        }
    }
}

fn readings() -> Readings {
    Readings {
        size: SIZE,
        counts: Some(Counts {
            vertices: 61_728_394,
            triangles: 123_456_789,
            fates: Fates {
                outside: 100_000_000,
                back_facing: 20_000_000,
                too_small: 3_000_000,
                rasterized: 456_789,
            },
            size: SIZE,
            ..Counts::default()
        }),
        frame_time: Some(std::time::Duration::from_micros(9100)),
        ..Readings::default()
    }
}
