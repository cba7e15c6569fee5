//! A field for a file's path.

use super::{theme, widgets};
use bevy_egui::egui::{Button, TextEdit, Ui};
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

    /// The field and a button. Returns where to save, once the user has agreed to replace any
    /// file that is there.
    pub fn save(&mut self, ui: &mut Ui, button: &str) -> Option<PathBuf> {
        let field = TextEdit::singleline(&mut self.text).desired_width(ui.available_width());
        let tooltip = "A path, from the folder that the app was started in.";
        self.confirming &= !ui.add(field).on_hover_text(tooltip).changed();

        let mut agreed = false;
        if self.confirming {
            widgets::warning(ui, "That file exists. Replace it?");
            ui.horizontal(|ui| {
                agreed = ui
                    .add(Button::new("Replace").fill(theme::SELECTED))
                    .clicked();
                self.confirming = !ui.button("Keep it").clicked() && !agreed;
            });
        } else if (ui.add_enabled(self.path().is_some(), Button::new(button))).clicked() {
            self.confirming = self.path().is_some_and(Path::exists);
            agreed = !self.confirming;
        }
        self.path().filter(|_| agreed).map(Path::to_owned)
    }
}
