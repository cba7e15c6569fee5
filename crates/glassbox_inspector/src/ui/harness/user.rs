//! Drives the panels as a user would: by what is painted, with pointer and key events.

use super::Harness;
use crate::ui::{Outcome, widgets::LABEL_WIDTH};
use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};

impl Harness {
    pub fn shows(&self, text: &str) -> bool {
        self.painted.iter().any(|painted| painted.text == text)
    }

    pub fn mentions(&self, words: &str) -> bool {
        (self.painted.iter()).any(|painted| painted.text.contains(words))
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
        let start = LABEL_WIDTH + 8.0;
        self.find(label).left_center() + vec2(start + along, 0.0)
    }

    pub fn press(&mut self, key: Key, modifiers: Modifiers) {
        self.press_in_one_frame(&[key], modifiers);
        self.settle();
    }

    pub fn press_in_one_frame(&mut self, keys: &[Key], modifiers: Modifiers) {
        let strokes = keys.iter().flat_map(|&key| {
            [true, false].map(|pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            })
        });
        self.frame(strokes.collect());
    }

    /// Everywhere that `text` is painted in the panel with this title, from the top. Several panels
    /// use the same words.
    pub fn places_in(&self, panel: &str, text: &str) -> Vec<Pos2> {
        let title = match panel {
            "Stage" => self.find(&format!("{} stage", self.inspector.stage.name())),
            _ => self.find(panel),
        };
        let bottom = match panel {
            "Stage" => self.find("Vertex journey").top(),
            _ => f32::INFINITY,
        };
        let inside =
            |at: &Pos2| at.x > title.left() - 12.0 && (title.bottom()..bottom).contains(&at.y);
        let found = self.painted.iter().filter(|painted| painted.text == text);
        found
            .map(|painted| painted.rect.center())
            .filter(inside)
            .collect()
    }

    pub fn in_stage(&self, text: &str) -> Pos2 {
        let first = self.places_in("Stage", text).first().copied();
        first.unwrap_or_else(|| panic!("{text:?} is not in the Stage panel"))
    }

    pub fn click_in_stage(&mut self, text: &str) {
        self.click_at(self.in_stage(text));
    }

    /// Types over the last number in the row that `label` is at.
    pub fn type_in_row(&mut self, label: Pos2, text: &str) {
        let same_panel = self
            .painted
            .iter()
            .find(|it| it.rect.center() == label)
            .unwrap()
            .clip;
        let row = self.painted.iter().filter(|it| it.clip == same_panel);
        let row = row
            .map(|it| it.rect.center())
            .filter(|at| (at.y - label.y).abs() < 8.0);
        self.click_at(row.max_by(|a, b| a.x.total_cmp(&b.x)).unwrap());
        self.frame(vec![Event::Text(text.to_owned())]);
        self.press(Key::Enter, Modifiers::NONE);
    }
}
