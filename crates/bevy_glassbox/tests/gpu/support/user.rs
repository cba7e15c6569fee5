//! Works the real inspector with the events that a window sends.

use super::Rig;
use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use bevy_glassbox::{inspector::PaintedText, prelude::*};

/// The inspector is laid out in a window that has no surface, and the camera draws to an image.
#[derive(Deref, DerefMut)]
pub struct User {
    #[deref]
    rig: Rig,
    window: Entity,
}

impl User {
    /// The app must have a primary window, and keep [`PaintedText`].
    pub fn of(mut rig: Rig) -> Self {
        let world = rig.world_mut();
        let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(world).unwrap();
        Self { rig, window }
    }

    pub fn inspector(&self) -> &Inspector {
        self.world().resource()
    }

    /// egui takes a frame or two to size what is new, and an edit one more to arrive.
    pub fn settle(&mut self) {
        (0..4).for_each(|_| self.frame().unwrap());
    }

    /// As winit does: under its own type, and as a `WindowEvent`.
    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.world_mut().write_message(message.clone());
        self.world_mut()
            .write_message::<WindowEvent>(message.into());
        self.frame().unwrap();
    }

    fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = match &logical_key {
            Key::Character(text) => Some(text.clone()),
            _ => None,
        };
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window: self.window,
        });
    }

    pub fn press(&mut self, code: KeyCode, key: Key) {
        self.key(code, key.clone(), ButtonState::Pressed);
        self.key(code, key, ButtonState::Released);
        self.settle();
    }

    pub fn press_with_control(&mut self, code: KeyCode, letter: &str) {
        let (held, key) = match cfg!(target_os = "macos") {
            true => (KeyCode::SuperLeft, Key::Super),
            false => (KeyCode::ControlLeft, Key::Control),
        };
        self.key(held, key.clone(), ButtonState::Pressed);
        self.press(code, Key::Character(letter.into()));
        self.key(held, key, ButtonState::Released);
    }

    /// Types over the field that holds `old`.
    pub fn retype(&mut self, old: &str, new: &str) {
        self.click(old);
        self.press_with_control(KeyCode::KeyA, "a");
        self.press(KeyCode::KeyX, Key::Character(new.into()));
    }

    pub fn click_at(&mut self, position: Vec2) {
        let window = self.window;
        self.send(CursorMoved {
            window,
            position,
            delta: None,
        });
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(MouseButtonInput {
                button: MouseButton::Left,
                state,
                window,
            });
        }
        self.settle();
    }

    #[track_caller]
    pub fn find(&self, text: &str) -> Rect {
        let painted = self.world().resource::<PaintedText>();
        let all = || Vec::from_iter(painted.0.iter().map(|(text, _)| text));
        (painted.find(text)).unwrap_or_else(|| panic!("{text:?} is not among {:?}", all()))
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        self.click_at(self.find(text).center());
    }

    /// The first text to appear that starts with one of `starts`.
    pub fn wait_for_text(&mut self, starts: &[&str]) -> String {
        let found = self.frames_until(|world| {
            let mut all = world.resource::<PaintedText>().0.iter();
            let found = all.find(|(text, _)| starts.iter().any(|start| text.starts_with(start)));
            found.map(|(text, _)| text.clone())
        });
        found.unwrap()
    }
}
