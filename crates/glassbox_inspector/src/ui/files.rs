//! A field for a file's path.

use super::{Inspected, Saving, theme, widgets};
use bevy_egui::egui::{Button, Key, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

pub struct PathField {
    text: String,
    /// Save was clicked, and the file exists.
    confirming: bool,
}

impl PathField {
    pub fn new(suggestion: &str) -> Self {
        Self {
            text: suggestion.to_owned(),
            confirming: false,
        }
    }

    /// `None` while the field is empty.
    pub fn path(&self) -> Option<&Path> {
        let text = self.text.trim();
        (!text.is_empty()).then(|| Path::new(text))
    }

    /// Returns whether the user pressed Enter in it.
    fn field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.text).margin(vec2(6.0, 4.0));
        let tooltip = "A path, from the folder that the app was started in.";
        let field = ui.add(field.desired_width(f32::INFINITY));
        let field = field.on_hover_text(tooltip);
        self.confirming &= !field.changed();
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// The field and a button. Returns the file to read.
    pub fn open(&mut self, ui: &mut Ui, button: &str) -> Option<PathBuf> {
        let entered = self.field(ui);
        let button = ui.add_enabled(self.path().is_some(), Button::new(button));
        self.path()
            .filter(|_| button.clicked() || entered)
            .map(Path::to_owned)
    }

    /// Saves the camera's picture when asked, and says how that went.
    pub fn save_picture(&mut self, ui: &mut Ui, inspected: &mut Inspected) {
        if let Some(path) = self.save_png(ui, &inspected.readings.saving) {
            inspected.requests.save_picture = Some(path);
        }
    }

    /// As [`Self::save`], above how the last attempt went.
    pub fn save_png(&mut self, ui: &mut Ui, saving: &Saving) -> Option<PathBuf> {
        let shown = ui.add_enabled_ui(*saving != Saving::Busy, |ui| self.save(ui, "Save as PNG"));
        match saving {
            Saving::NotAsked => {}
            Saving::Busy => widgets::note(ui, "Saving…"),
            Saving::Saved(path) => {
                ui.colored_label(theme::ACCENT, format!("Saved {}.", path.display()));
            }
            Saving::Failed(why) => widgets::error(ui, format!("Not saved: {why}.")),
        }
        shown.inner
    }

    /// The field and a button. Returns where to save, once the user has agreed to replace any
    /// file that is there.
    pub fn save(&mut self, ui: &mut Ui, button: &str) -> Option<PathBuf> {
        self.save_freely_over(ui, button, None)
    }

    /// As [`Self::save`], but `own` is replaced without asking.
    pub fn save_freely_over(
        &mut self,
        ui: &mut Ui,
        button: &str,
        own: Option<&Path>,
    ) -> Option<PathBuf> {
        let entered = self.field(ui);
        let mut agreed = false;
        if self.confirming {
            widgets::warning(ui, "That file exists. Replace it?");
            ui.horizontal(|ui| {
                agreed = ui
                    .add(Button::new("Replace").fill(theme::SELECTED))
                    .clicked();
                self.confirming = !ui.button("Keep it").clicked() && !agreed;
            });
        } else if (ui.add_enabled(self.path().is_some(), Button::new(button))).clicked() || entered
        {
            self.confirming = self.path().is_some_and(Path::exists) && self.path() != own;
            agreed = !self.confirming;
        }
        self.path().filter(|_| agreed).map(Path::to_owned)
    }
}
