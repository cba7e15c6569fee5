//! The real viewer for tests, worked with the events that a window sends.

use std::{path::Path, sync::mpsc};

use bevy::{
    camera::{CameraUpdateSystems, RenderTarget},
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use bevy_glassbox::{
    headless::Headless,
    inspector::{AppMenus, Guide, GuideTour, Notice, PaintedText},
    prelude::*,
};
use clap::Parser;
use image::RgbaImage;

use crate::{
    Arguments,
    scene::SceneDescription,
    tour::Session,
    viewer::{self, opening, shown},
};

pub const TETRAHEDRON: &str =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

/// The panels are laid out in a 1280 x 720 window that has no surface. Cameras draw to an image.
#[derive(Deref, DerefMut)]
pub struct User {
    #[deref]
    pub app: Headless,
    pub window: Entity,
}

/// What each new camera draws to.
#[derive(Resource)]
pub struct Target(pub Handle<Image>);

fn retarget(image: Res<Target>, mut targets: Query<&mut RenderTarget, Added<Camera3d>>) {
    for mut target in &mut targets {
        *target = image.0.clone().into();
    }
}

impl User {
    pub fn new() -> Self {
        let window = |app: &mut App| {
            app.init_resource::<PaintedText>();
            app.world_mut().spawn((Window::default(), PrimaryWindow));
        };
        let mut app = Headless::new((window, GlassboxPlugins, viewer::plugin)).unwrap();
        let target = app.target(uvec2(160, 90)).unwrap();
        app.insert_resource(Target(target));
        app.add_systems(PostUpdate, retarget.before(CameraUpdateSystems));

        let world = app.world_mut();
        let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(world).unwrap();
        let options = Arguments::parse_from(["glassbox"]).scene;
        viewer::start(world, options, mpsc::channel().0);
        // Quicker to draw than the built-in scene.
        opening::open(world, default());
        let mut user = Self { app, window };
        user.settle();
        user
    }

    /// Until no scene is on its way, and egui has sized what is new.
    pub fn settle(&mut self) {
        let mut calm_frames = 0;
        let settled = self.frames_until(|world| {
            let is_busy = opening::is_opening(world)
                || world.get_resource().is_some_and(Session::is_settling);
            calm_frames = if is_busy { 0 } else { calm_frames + 1 };
            (calm_frames == 3).then_some(())
        });
        settled.unwrap();
    }

    pub fn open_scene(&mut self, scene: SceneDescription) {
        opening::open(self.world_mut(), scene);
        self.settle();
        let notice = self.notice();
        assert!(!matches!(notice, Some(Notice::Error(_))), "{notice:?}");
    }

    /// As winit does: under its own type, and as a `WindowEvent`.
    pub fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        let world = self.world_mut();
        world.write_message(message.clone());
        world.write_message::<WindowEvent>(message.into());
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = match &logical_key {
            Key::Character(text) => Some(text.clone()),
            _ => None,
        };
        let (repeat, window) = (false, self.window);
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat,
            window,
        });
    }

    pub fn press(&mut self, code: KeyCode, key: Key) {
        self.key(code, key.clone(), ButtonState::Pressed);
        self.key(code, key, ButtonState::Released);
        self.settle();
    }

    /// Types over the last field that shows `old`.
    pub fn retype(&mut self, old: &str, new: &str) {
        self.click(old);
        let (held, key) = match cfg!(target_os = "macos") {
            true => (KeyCode::SuperLeft, Key::Super),
            false => (KeyCode::ControlLeft, Key::Control),
        };
        self.key(held, key.clone(), ButtonState::Pressed);
        self.press(KeyCode::KeyA, Key::Character("a".into()));
        self.key(held, key, ButtonState::Released);
        self.frame().unwrap();
        self.press(KeyCode::KeyX, Key::Character(new.into()));
    }

    pub fn move_to(&mut self, position: Vec2) {
        let (window, delta) = (self.window, None);
        self.send(CursorMoved {
            window,
            position,
            delta,
        });
        self.frame().unwrap();
    }

    pub fn button(&mut self, state: ButtonState) {
        let (button, window) = (MouseButton::Left, self.window);
        self.send(MouseButtonInput {
            button,
            state,
            window,
        });
    }

    /// Down and up in one frame: egui takes a long press for a drag, and a frame may be slow.
    pub fn click_at(&mut self, position: Vec2) {
        self.move_to(position);
        self.button(ButtonState::Pressed);
        self.button(ButtonState::Released);
        self.settle();
    }

    pub fn drag(&mut self, from: Vec2, by: Vec2) {
        self.move_to(from);
        self.button(ButtonState::Pressed);
        self.frame().unwrap();
        self.move_to(from + by / 2.0);
        self.move_to(from + by);
        self.button(ButtonState::Released);
        self.settle();
    }

    pub fn texts(&self) -> &[(String, Rect)] {
        &self.world().resource::<PaintedText>().0
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(part))
    }

    /// Where `text` was last painted, which is on top.
    #[track_caller]
    pub fn find(&self, text: &str) -> Rect {
        let Some((_, rect)) = self.texts().iter().rfind(|(painted, _)| painted == text) else {
            let all = Vec::from_iter(self.texts().iter().map(|(text, _)| text));
            panic!("{text:?} is not among {all:?}");
        };
        *rect
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.click_at(self.find(text).center());
    }

    /// A stage's card, for one, is painted before any other text with its name.
    pub fn click_first(&mut self, text: &str) {
        let first = self.world().resource::<PaintedText>().find(text);
        self.click_at(first.unwrap().center());
    }

    pub fn drop_file(&mut self, path: &Path) {
        let (window, path_buf) = (self.window, path.to_owned());
        self.send(FileDragAndDrop::DroppedFile { window, path_buf });
        self.settle();
    }

    pub fn tour(&self) -> Option<&GuideTour> {
        self.world().resource::<Guide>().tour.as_ref()
    }

    pub fn notice(&self) -> Option<Notice> {
        self.world().resource::<AppMenus>().notice.clone()
    }

    pub fn inspector(&self) -> &Inspector {
        self.world().resource()
    }

    pub fn camera(&self) -> EntityRef<'_> {
        self.world().entity(shown::camera(self.world()).unwrap())
    }

    pub fn picture(&mut self) -> RgbaImage {
        self.complete_frame().unwrap();
        let target = self.world().resource::<Target>().0.clone();
        self.read(&target).unwrap()
    }
}
